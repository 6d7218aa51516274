import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { listFiles, PackageManager } from '@vscode/vsce';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment } from '../support/cli';
import { listen } from '../support/loopback';
import { echoSkill } from '../support/served';
import { folderOf } from '../support/skills';

const ROOT = path.join(__dirname, '../..');
const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** Packs a copy without its scripts, since `prepare` would rebuild the bundles under the other tests. */
async function installInto(cwd) {
  const manifest = { ...JSON.parse(read('package.json')), scripts: {} };
  const copy = folderOf({ 'package.json': JSON.stringify(manifest), '.npmignore': read('.npmignore') });
  fs.cpSync(path.join(ROOT, 'dist'), path.join(copy, 'dist'), { recursive: true });
  const { stdout: archive } = await execa('npm', ['pack', '--silent'], { cwd: copy });
  await execa('npm', ['install', '--offline', '--no-audit', path.join(copy, archive)], { cwd });
}

/** Makes these calls in turn, and then repeats the last result. */
async function modelCalling(calls) {
  const server = http.createServer(async (request, response) => {
    const { messages, tools } = await json(request);
    const [name, input] = calls.shift() ?? [];
    const isOffered = tools.some((tool) => tool.function.name === name);
    const message = isOffered
      ? {
          role: 'assistant',
          tool_calls: [{ id: name, function: { name, arguments: JSON.stringify(input) } }],
        }
      : { role: 'assistant', content: messages.at(-1).content };
    response.end(JSON.stringify({ choices: [{ message }] }));
  });
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${await listen(server)}`;
}

const WITH_REQUIRE = `
const state = () => JSON.stringify([process.eventNames().map((name) => [name, process.listenerCount(name)]), process.env, process.cwd(), Object.keys(globalThis)]);
const before = state();
require('skilldesk').openProject('skills').then(async (project) => {
  const results = [(await project.check()).skills, (await project.run('brew-tea')).success];
  await project.close();
  console.log(...results, state() === before);
});`;

const TYPED = `import { openProject, type RunResult } from 'skilldesk';
export async function code(): Promise<string | undefined> {
  const result: RunResult = await (await openProject('skills')).run('brew-tea', {});
  // @ts-expect-error -- only a failure has an error
  void result.error;
  return result.success ? undefined : result.error.code;
}`;

test("the packed library runs the manual's agent, works with require, and has types", async () => {
  const cwd = folderOf({
    'package.json': '{}',
    'agent.mjs': /```js\n(\/\/ agent\.mjs.*?)```/s.exec(read('docs/serving.md'))[1],
    'typed.mts': TYPED,
    'typed.cts': TYPED,
    ...echoSkill('brew-tea', 'tea', { folder: 'skills/brew-tea' }),
  });
  await installInto(cwd);
  const MODEL_URL = await modelCalling([
    ['search_skills', { query: 'brew tea' }],
    ['load_skill', { name: 'brew-tea' }],
    ['run_skill', { name: 'brew-tea', arguments: { cups: '2' } }],
  ]);
  const node = async (...args) =>
    (await execa(process.execPath, args, { cwd, env: cleanEnvironment({ MODEL_URL }), extendEnv: false }))
      .stdout;
  expect(await node('agent.mjs', 'Two cups of tea')).toBe('{"reply":"tea","cups":2}');
  expect(await node('-e', WITH_REQUIRE)).toBe('1 true true');
  const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(await node(compiler, '--noEmit', '--strict', '--module', 'nodenext', 'typed.mts', 'typed.cts')).toBe(
    '',
  );
});

test('neither the extension nor the start of the command line holds the library or the server', async () => {
  const packed = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
  const holdsThem = (file) => /search_skills|modelcontextprotocol\/sdk|Mcp-Session-Id/i.test(read(file));
  expect(packed).toContain('dist/extension.js');
  expect(['dist/serve.js', 'dist/library.js'].every(holdsThem)).toBe(true);
  expect(
    [...packed, 'dist/cli.js'].filter(
      (file) => file.startsWith('dist/') && (holdsThem(file) || /library/.test(file)),
    ),
  ).toEqual([]);
});
