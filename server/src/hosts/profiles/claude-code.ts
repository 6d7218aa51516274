import { stripVTControlCharacters } from 'node:util';
import type { Skill } from '../../skill/skill';
import { bulletOf, losing, renderBullets } from '../listing';
import { dropped, hidden, loaded, notFound, type DropCause, type Loading } from '../loading';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsClaudeCode, splitAsClaudeCode } from '../parsers/claude-code';
import type { Parsing } from '../parsers/fields';
import type { Entry, Fitting, HostProfile } from '../profile';

const MAX_FILE_BYTES = 1_000_000;
const MAX_FIRST_LINE = 100;
const MAX_DESCRIPTION = 1536;
const BUILT_IN_CHARACTERS = 6400;

export const claudeCode: HostProfile = {
  id: 'claude-code',
  label: 'Claude Code',
  version: '2.1.358',
  isMeasured: true,
  search: {
    projectFolders: ['.claude/skills'],
    userFolders: ['.claude/skills'],
    minDepth: 1,
    maxDepth: 1,
    skipsHiddenFolders: false,
  },
  precedence: 'user',
  descriptionLimit: { max: MAX_DESCRIPTION, unit: 'utf16-units', beyond: 'cut' },
  activationTool: { name: 'Skill', parameter: 'skill' },
  listsDescriptions: true,
  load,
  fit,
  render: renderBullets,
};

function load(skill: Skill): Loading {
  const { folderName: name, source } = skill;
  if (name === 'synced') return notFound('reserved-folder');
  if (source.text.length * 3 > MAX_FILE_BYTES && Buffer.byteLength(source.text) > MAX_FILE_BYTES)
    return dropped('unreadable');
  const parsing = agreedFrontmatter(skill) ?? parseAsClaudeCode(skill);
  const fields = parsing.status === 'parsed' ? parsing.fields : {};
  const declared = typeof fields.description === 'object' ? '' : textOf(fields.description).trim();
  const description = flattened(declared || firstLineOf(splitAsClaudeCode(source.text).body));
  if (/^(true|yes|on|1)$/i.test(textOf(fields['disable-model-invocation']).trim()))
    return hidden(name, description, 'model-invocation-disabled');
  if (isPathScoped(fields.paths)) return hidden(name, description, 'path-scoped');

  const whole = [description, flattened(textOf(fields.when_to_use))]
    .filter(Boolean)
    .join(' - ')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
  const isCut = whole.length > MAX_DESCRIPTION;
  const alias = textOf(fields.name);
  return {
    ...loaded(name, description, isCut ? `${whole.slice(0, MAX_DESCRIPTION - 1)}…` : whole, isCut),
    alias: alias !== name && /^[^\s/:<>]+$/.test(alias) ? alias : undefined,
    fallback: declared ? undefined : whyNoDescription(parsing),
  };
}

/** A list reads as its items with commas between, as in JavaScript. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => (Array.isArray(item) ? '' : textOf(item))).join(',');
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : '';
}

function flattened(text: string): string {
  if (!/[\p{Cc}\p{Cf}\u2028\u2029]/u.test(text)) return text;
  return stripVTControlCharacters(text).replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ');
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
  const patterns = typeof paths === 'object' || typeof paths === 'string' ? textOf(paths).split(',') : [];
  return patterns.some((pattern) => !['', '**', '**/**'].includes(pattern.trim()));
}

function whyNoDescription(parsing: Parsing): DropCause {
  if (parsing.status === 'dropped') return parsing.cause;
  return parsing.fields.description instanceof Object ? 'description-not-text' : 'no-description';
}

/** Every name stays; descriptions are dealt out in order while they fit. */
function fit(entries: readonly Entry[], contextTokens: number): Fitting {
  const limit = Math.floor((contextTokens * 4) / 100);
  const costOf = (entry: Entry): number => entry.listed.length + 2;
  const needed = entries.reduce((sum, entry) => sum + bulletOf(entry).length + 1, 0);
  const budget = { unit: 'characters', limit, builtIn: BUILT_IN_CHARACTERS, needed } as const;
  let room = limit - BUILT_IN_CHARACTERS - needed + entries.reduce((sum, entry) => sum + costOf(entry), 0);
  const fitted = entries.map((entry) => {
    if (costOf(entry) > room) return losing(entry, 'description');
    room -= costOf(entry);
    return entry;
  });
  return { entries: fitted, budget };
}
