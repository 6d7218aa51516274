import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import type { Place, Program } from './sandbox';
import { startScriptedModel } from './scripted-model';

/** A skill that a real program loaded. Claude Code does not say from which file. */
interface ObservedSkill {
  name: string;
  description: string;
  file?: string;
}

const TIMEOUT_MS = 120_000;

const optionsFor = ({ project, home }: Place, env = {}) => ({
  cwd: project,
  env: { PATH: process.env.PATH, HOME: home, ...env },
  timeout: TIMEOUT_MS,
});

/** To a file, because these programs may exit before a pipe is empty. */
export function printed(place: Place, [program, ...args]: string[], env = {}) {
  const file = path.join(place.home, 'printed.txt');
  const descriptor = fs.openSync(file, 'w');
  spawnSync(program, args, { ...optionsFor(place, env), stdio: ['ignore', descriptor, 'ignore'] });
  fs.closeSync(descriptor);
  return fs.readFileSync(file, 'utf8');
}

function textMatching(json: string, pattern: RegExp) {
  let found: string | undefined;
  JSON.parse(json, (_key, value) => {
    if (typeof value === 'string') found ??= pattern.exec(value)?.[1];
    return value;
  });
  if (found === undefined) throw new Error(`The prompt has changed: nothing in it matches ${pattern}`);
  return found;
}

/** The lines that its model receives. Without a model, the budget is lifted. */
export async function claudeCodeListing(place: Place, model?: string, args: string[] = []) {
  const stub = await startScriptedModel(['hang']);
  const env = {
    ANTHROPIC_BASE_URL: stub.url,
    ANTHROPIC_API_KEY: 'unused',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    ...(model ? { ANTHROPIC_MODEL: model } : { SLASH_COMMAND_TOOL_CHAR_BUDGET: '10000000' }),
  };
  const child = spawn('claude', ['--print', 'Good morning', ...args], {
    ...optionsFor(place, env),
    stdio: 'ignore',
  });
  while (stub.requests.length === 0 && child.exitCode === null && !child.killed) await pause(50);
  child.kill('SIGKILL');
  stub.close();
  return textMatching(
    stub.requests[0] ?? 'null',
    /with the Skill tool:\n\n(- [^]*?)(\n<\/system-reminder>|\n\n|$)/,
  );
}

export function codexListing(place: Place, contextTokens: number) {
  const prompt = printed(place, [
    'codex',
    'debug',
    'prompt-input',
    '-c',
    `model_context_window=${contextTokens}`,
  ]);
  return textMatching(prompt, /(### Skill roots[^]*)\n<\/skills_instructions>/);
}

async function askCodexServer(place: Place) {
  const child = spawn('codex', ['app-server'], { ...optionsFor(place), stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (...messages: object[]) =>
    messages.forEach((one) => child.stdin.write(`${JSON.stringify(one)}\n`));
  send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'skilldesk', version: '0' } } });
  for await (const line of readline.createInterface(child.stdout)) {
    const reply = JSON.parse(line);
    if (reply.id === 'hello')
      send(
        { method: 'initialized' },
        { id: 'list', method: 'skills/list', params: { cwds: [place.project] } },
      );
    if (reply.id !== 'list') continue;
    await once(child.stdin.end() && child, 'exit');
    return reply.result.data[0].skills;
  }
  throw new Error('Codex did not list its skills');
}

/** Includes each program's built-in skills. */
export const OBSERVERS: Record<Program, (place: Place) => Promise<ObservedSkill[]>> = {
  async 'claude-code'(place) {
    const lines = (await claudeCodeListing(place)).matchAll(/^- (.+?)(?: \(\S+\))?(?:: (.*))?$/gm);
    return Array.from(lines, ([, name, description = '']) => ({ name, description }));
  },
  async codex(place) {
    return (await askCodexServer(place)).map(({ name, description, path }) => ({
      name,
      description,
      file: path,
    }));
  },
  async 'gemini-cli'(place) {
    const text = printed(place, ['gemini', 'skills', 'list'], { GEMINI_CLI_TRUST_WORKSPACE: 'true' });
    const items = text.matchAll(/(?<=\n\n)(.+\n?) \[Enabled\]\n +Description: ([^]*?)\n +Location: +(.*)/g);
    return Array.from(items, ([, name, description, file]) => ({ name, description, file }));
  },
  async opencode(place) {
    const skills = JSON.parse(printed(place, ['opencode', 'debug', 'skill']));
    return skills.map(({ name, description = '', location }) => ({ name, description, file: location }));
  },
  async 'copilot-cli'(place) {
    const skills = JSON.parse(
      printed(place, ['copilot', 'skill', 'list', '--json'], { COPILOT_OFFLINE: 'true' }),
    );
    return skills.map(({ name, description, path }) => ({
      name,
      description,
      file: path && `${path}/SKILL.md`,
    }));
  },
};
