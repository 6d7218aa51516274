import { stripVTControlCharacters } from 'node:util';
import { claudePlugins, plainName } from '../../skill/plugins/claude';
import type { Shipment } from '../../skill/plugins/plugin';
import type { Skill } from '../../skill/skill';
import { bulletOf, renderBullets } from '../listing';
import {
  dropped,
  hidden,
  loaded,
  withPrefix,
  type DropCause,
  type Hidden,
  type LoadStatus,
} from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsClaudeCode, splitAsClaudeCode } from '../parsers/claude-code';
import type { Parsing } from '../parsers/fields';
import type { HostProfile, LoadContext } from '../profile';
import { COMMANDS, TOOLS } from './claude-code-names';

const MAX_FILE_BYTES = 1_000_000;
const MAX_FIRST_LINE = 100;
const MAX_DESCRIPTION = 1536;
// Control and format characters, but not the joiners that emoji and some scripts need.
const INVISIBLE = /(?:(?![\u200C\u200D])[\p{Cc}\p{Cf}\u2028\u2029])+/gu;

/** The characters that each built-in skill takes before any other is served. The conformance test says when they move. */
const BUILT_IN = new Map([
  ['dataviz', 1448],
  ['update-config', 708],
  ['keybindings-help', 249],
  ['code-review', 1076],
  ['simplify', 189],
  ['fewer-permission-prompts', 192],
  ['loop', 345],
  ['claude-api', 1187],
  ['workflow-authoring', 253],
  ['run', 369],
  ['plugin-authoring', 276],
  ['init', 7],
  ['security-review', 18],
]);
/** The user's own skills may replace these, but a project's may not. */
const PROTECTED_NAME = /^(claude-api|workflow-authoring)$/i;

export const claudeCode: HostProfile<'claude-code'> = {
  id: 'claude-code',
  kind: 'product',
  label: 'Claude Code',
  version: '2.1.358',
  isMeasured: true,
  isDefaultTarget: true,
  keys: [
    'allowed-tools',
    'disable-model-invocation',
    'user-invocable',
    'argument-hint',
    'context',
    'paths',
    'when_to_use',
    'arguments',
    'disallowed-tools',
    'model',
    'effort',
    'agent',
    'background',
    'hooks',
    'shell',
  ],
  quirks: {
    endsFrontmatterAtAnyDashes: true,
    acceptsLooseBooleans: true,
    definesInvocationKeys: true,
    removesHiddenSkills: true,
    substitutesArguments: true,
    substitutesSkillFolder: 'CLAUDE_SKILL_DIR',
    runsInlineCommands: true,
    commands: COMMANDS,
    tools: TOOLS,
    questionTool: 'AskUserQuestion',
  },
  search: {
    projectFolders: ['.claude/skills'],
    userFolders: ['.claude/skills'],
    minDepth: 1,
    maxDepth: 1,
    reservedName: 'synced',
  },
  precedence: 'user',
  descriptionLimit: { max: MAX_DESCRIPTION, unit: 'utf16-units', beyond: 'cut' },
  activationTool: { name: 'Skill', parameter: 'skill' },
  listsDescriptions: true,
  load,
  adjustLoad,
  plugins: { format: claudePlugins, load },
  // Every name stays. The host's usage history decides who keeps a description, and is not modelled.
  fit: {
    unit: 'characters',
    // One percent, at four characters a token.
    limitFor: (contextTokens) => Math.floor((contextTokens * 4) / 100),
    builtIn: [...BUILT_IN.values()].reduce((sum, characters) => sum + characters),
    replaceable: BUILT_IN,
    isUsersFirst: true,
    loss: 'description',
    costOf: (entry) => bulletOf(entry).length + 1,
  },
  render: renderBullets,
};

function load(skill: Skill, shipment?: Shipment): LoadStatus {
  const { folderName, source } = skill;
  if (source.text.length * 3 > MAX_FILE_BYTES && Buffer.byteLength(source.text) > MAX_FILE_BYTES)
    return dropped('too-large');
  const parsing = agreedFrontmatter(skill) ?? parseAsClaudeCode(skill);
  const fields = parsing.status === 'parsed' ? parsing.fields : {};
  const title = textOf(fields.name);
  const name = shipment
    ? (shipment.name ?? plainName(withoutPrefix(title, shipment) || folderName))
    : folderName;
  const declared = shipment?.description ?? scalarText(fields.description);
  const description = flattened(declared || firstLineOf(splitAsClaudeCode(source.text).body));
  const hide = (cause: Hidden['cause']): Hidden => {
    const status = hidden(name, description, cause);
    return shipment ? withPrefix(status, shipment.plugin.name) : status;
  };
  if (/^(true|yes|on|1)$/i.test(scalarText(fields['disable-model-invocation'])))
    return hide('model-invocation-disabled');
  if (!shipment && isPathScoped(fields.paths)) return hide('path-scoped');

  const when = flattened(textOf(fields.when_to_use));
  const whole = description && when ? `${description} - ${when}` : description || when;
  const [offered, remainder] = cut(whole.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
  const alias = title !== name && /^[\p{L}\p{N}._-]+$/u.test(title) ? title : undefined;
  const fallback = declared ? undefined : whyNoDescription(parsing);
  const status = { ...loaded(name, description, offered, remainder), alias, fallback };
  if (!shipment) return status;
  // In a plugin, the first line of the text is not enough to be listed.
  if (fallback && !when) return hide(fallback);
  const { plugin } = shipment;
  const isFree = alias && ![...plugin.skills, ...plugin.commands].some((other) => other.name === alias);
  return { ...withPrefix(status, plugin.name), alias: isFree ? `${plugin.name}:${alias}` : undefined };
}

function withoutPrefix(name: string, { plugin }: Shipment): string {
  return name.startsWith(`${plugin.name}:`) ? name.slice(plugin.name.length + 1) : name;
}

function adjustLoad(_skill: Skill, loading: LoadStatus, { isUsers }: LoadContext): LoadStatus {
  if (loading.status !== 'loaded' || isUsers) return loading;
  const { name, alias = name, description } = loading;
  return PROTECTED_NAME.test(name) || PROTECTED_NAME.test(alias)
    ? hidden(name, description, 'built-in-name')
    : loading;
}

function cut(text: string): [offered: string, remainder: string] {
  if (text.length <= MAX_DESCRIPTION) return [text, ''];
  const end = MAX_DESCRIPTION - 1;
  // Half an emoji is sent as a replacement character.
  return [`${text.slice(0, end).replace(/\p{Cs}$/u, '\uFFFD')}…`, text.slice(end)];
}

function scalarText(value: unknown): string {
  return typeof value === 'object' ? '' : textOf(value).trim();
}

/** A list reads as its items with commas between, as in JavaScript. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => (Array.isArray(item) ? '' : textOf(item))).join(',');
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : '';
}

function flattened(text: string): string {
  if (!/[^ -~]/.test(text) || !/[\p{Cc}\p{Cf}\u2028\u2029]/u.test(text)) return text;
  return stripVTControlCharacters(text).replace(INVISIBLE, ' ');
}

function firstLineOf(body: string): string {
  const line =
    /\S[^\n]*/
      .exec(body)?.[0]
      .trim()
      .replace(/^#+\s+/, '') ?? 'Skill';
  return line.length > MAX_FIRST_LINE ? `${line.slice(0, MAX_FIRST_LINE - 3)}...` : line;
}

function isPathScoped(paths: unknown): boolean {
  if (typeof paths !== 'object' && typeof paths !== 'string') return false;
  return textOf(paths)
    .split(',')
    .some((pattern) => !['', '**', '**/**'].includes(pattern.trim()));
}

function whyNoDescription(parsing: Parsing): DropCause {
  if (parsing.status === 'dropped') return parsing.cause;
  return parsing.fields.description instanceof Object ? 'description-not-text' : 'no-description';
}
