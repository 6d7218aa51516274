import os from 'node:os';
import { isJsonObject, valueOf, type Json, type JsonObject } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { disk } from '../../base/disk';
import { toCorePath } from '../../base/paths';
import { at, arrayAt, stringAt } from '../../formats/values';
import { CLAUDE_MANIFEST } from '../../skill/plugins/claude-faults';
import { toolEvent, usageIn, type AgentEvent, type Invocation, type Launcher } from './driver';

const SIGN_IN_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'model'];
const INPUT_COUNTS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];
const CUT_OFF = ['max_tokens', 'model_context_window_exceeded', 'refusal', 'pause_turn'];

export const HEADLESS = [
  '--print',
  '--output-format',
  'stream-json',
  '--verbose',
  '--no-session-persistence',
];

export const launcher: Launcher = {
  program: 'claude',
  skillsFolder: '.claude/skills',

  loadPlugin({ name, folder, commands }) {
    const byName = commands.map(({ name: key, file, description }) => [
      key,
      { source: `./${file}`, description },
    ]);
    const manifest = JSON.stringify({ name, commands: Object.fromEntries(byName) as unknown });
    return { args: ['--plugin-dir', folder], files: { [`${folder}/${CLAUDE_MANIFEST}`]: manifest } };
  },

  invocation: () => withTools('Skill,Read,Glob,Grep'),

  chat(system) {
    const { args, env, files } = withTools('');
    return {
      args: [...args, '--disable-slash-commands', '--system-prompt-file', 'system.md'],
      // Otherwise an `@path` in the prompt attaches that file.
      env: { ...env, CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
      files: { ...files, 'system.md': system },
    };
  },
};

/** Leaving out the user's settings leaves out their skills, which would win over the copies. */
function withTools(tools: string): Invocation {
  const { settings: own, env } = signIn();
  const settings = { ...own, disableAllHooks: true, disableSkillShellExecution: true };
  return {
    args: [
      ...HEADLESS,
      ...['--setting-sources', 'project', '--settings', 'settings.json', '--strict-mcp-config'],
      ...['--tools', tools, '--permission-mode', 'dontAsk'],
    ],
    env,
    files: { 'settings.json': JSON.stringify(settings) },
  };
}

/** The part of the user's settings by which it reaches its model. */
export function signIn(): { settings: JsonObject; env: Invocation['env'] } {
  const own = usersSettings();
  const env = at(own, 'env');
  return {
    settings: Object.fromEntries(SIGN_IN_SETTINGS.map((key) => [key, at(own, key)])) as JsonObject,
    env: isJsonObject(env) ? (env as Record<string, string>) : undefined,
  };
}

export function eventsIn(line: Json): AgentEvent[] {
  const type = stringAt(line, 'type');
  if (type === 'result') return [endOf(line)];
  if (stringAt(line, 'subtype') === 'api_retry')
    return [{ kind: 'warning', message: stringAt(line, 'error') }];
  return type === 'assistant' ? arrayAt(line, 'message', 'content').flatMap(eventsInBlock) : [];
}

/** A turn that was cut off is no decision against the skills, though it may not be marked as an error. */
function endOf(result: Json): AgentEvent {
  const [subtype, reason] = [stringAt(result, 'subtype'), stringAt(result, 'stop_reason')];
  if (at(result, 'is_error') || subtype.startsWith('error'))
    return { kind: 'failed', message: stringAt(result, 'result') || subtype };
  const usage = usageIn(at(result, 'usage'), INPUT_COUNTS);
  return CUT_OFF.includes(reason)
    ? { kind: 'failed', message: reason, isCut: true, usage }
    : { kind: 'finished', usage };
}

function eventsInBlock(block: Json): AgentEvent[] {
  const [type, tool] = [stringAt(block, 'type'), stringAt(block, 'name')];
  if (type === 'text') return [{ kind: 'text', text: stringAt(block, 'text') }];
  if (type !== 'tool_use') return [];
  return tool === 'Skill'
    ? [{ kind: 'activated', name: stringAt(block, 'input', 'skill').replace(/^\//, '') }]
    : [toolEvent(tool, at(block, 'input'))];
}

/** Many sign in through these, with an endpoint and a token under `env`. */
function usersSettings(): Json | undefined {
  const folder = process.env.CLAUDE_CONFIG_DIR ?? `${os.homedir()}/.claude`;
  const source = disk.read(toCorePath(`${folder}/settings.json`));
  const root = source && parseData(source).root;
  return root && valueOf(root);
}
