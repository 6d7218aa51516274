import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { refusalOf } from '../../server/src/mcp/access';
import { CLI, cleanEnvironment, skilldesk } from '../support/cli';
import { connected, httpServer } from '../support/mcp';
import { echoSkill, HANGING_SKILL, isRunning } from '../support/served';
import { folderOf, writeTree } from '../support/skills';
import { IS_WINE } from '../support/wine';

const OUTPUT = 'output_schema: { type: object, properties: { reply: { type: string } } }\n';
const tea = (reply) => echoSkill('brew-tea', reply, { more: OUTPUT });
// Running an earlier version links to the skill's folders.
const withLinks = test.skipIf(IS_WINE);
// On Windows one process cannot ask another to stop.
const onUnix = test.skipIf(process.platform === 'win32');

async function overStdio(cwd) {
  const args = [CLI, 'serve', '--trace', 'trace.jsonl'];
  const options = { command: process.execPath, args, cwd, env: cleanEnvironment(), stderr: 'ignore' };
  const connection = await connected(new StdioClientTransport(options));
  onTestFinished(() => connection.client.close());
  return connection;
}

withLinks(
  "the SDK's client finds, loads and runs a skill on stdio, and hears of a resident one",
  async () => {
    const folder = folderOf({ ...tea('old'), ...echoSkill('bake-bread', 'loaf') });
    const { client, call } = await overStdio(folder);
    const names = async () => (await client.listTools()).tools.map(({ name }) => name);
    expect(await names()).toEqual(['search_skills', 'load_skill', 'read_skill_file', 'run_skill']);

    const [{ name }] = JSON.parse((await call('search_skills', { query: 'brew me some tea' })).text).skills;
    expect((await call('load_skill', { name })).text).toMatch(
      /"cups".*references\/notes.md.*Instructions of old/s,
    );
    expect((await call('read_skill_file', { name, path: 'references/notes.md' })).text).toBe(
      'Notes of old.\n',
    );
    expect(await call('run_skill', { name, arguments: { cups: '3' } })).toEqual({
      text: '{"reply":"old","cups":3}',
      isError: false,
    });
    for (const [tool, input] of [
      ['run_skill', { name, arguments: { cups: 'many' } }],
      ['run_skill', { name: 'nobody' }],
      ['load_skill', {}],
      ['read_skill_file', { name, path: '../bake-bread/SKILL.md' }],
      ['no_such_tool', {}],
    ])
      expect((await call(tool, input)).isError).toBe(true);

    const announced = new Promise((resolve) =>
      client.setNotificationHandler(ToolListChangedNotificationSchema, resolve),
    );
    writeTree(folder, { ...tea('new'), 'skilldesk.yaml': 'skills:\n  brew-tea: { resident: true }\n' });
    await announced;
    expect((await client.listTools()).tools.at(-1)).toMatchObject({
      name,
      inputSchema: { properties: { cups: {} } },
      outputSchema: { type: 'object' },
    });
    expect((await call(name)).structuredContent).toEqual({ reply: 'old', cups: 1 });
    await call('load_skill', { name });
    expect((await call(name)).structuredContent.reply).toBe('new');
    expect(fs.readFileSync(`${folder}/trace.jsonl`, 'utf8').trim().split('\n')).toHaveLength(7);
  },
);

onUnix('over HTTP each client is a session, and stopping leaves no script running', async () => {
  const folder = folderOf({ ...tea('old'), ...HANGING_SKILL });
  const server = await httpServer(folder, ['--timeout', '100'], { SKILLDESK_SERVE_TOKEN: 'open-sesame' });
  onTestFinished(server.stop);
  await expect(server.connect()).rejects.toThrow('token is missing');
  const signedIn = { authorization: 'Bearer open-sesame' };
  await expect(server.connect({ ...signedIn, origin: 'https://example.com' })).rejects.toThrow('This origin');

  const first = await server.connect(signedIn);
  writeTree(folder, tea('new'));
  const second = await server.connect(signedIn);
  onTestFinished(() => Promise.all([first.client.close(), second.client.close()]));
  const replies = await Promise.all(
    [first, second].map(({ call }) => call('run_skill', { name: 'brew-tea' })),
  );
  expect(replies.map(({ text }) => JSON.parse(text).reply)).toEqual(['old', 'new']);

  const hanging = first.call('run_skill', { name: 'hang', arguments: { pidFile: `${folder}/pid` } });
  await expect.poll(() => fs.readFileSync(`${folder}/pid`, 'utf8')).toMatch(/\d/);
  expect(await server.stop()).toBe(0);
  expect((await hanging).text).toContain('cancelled');
  expect(isRunning(Number(fs.readFileSync(`${folder}/pid`, 'utf8')))).toBe(false);
});

test.each([
  [{ host: 'localhost:80' }, undefined],
  [{ host: '[::1]:80', origin: 'http://127.0.0.1:3000' }, undefined],
  [{ host: 'localhost', origin: 'https://app.example' }, undefined],
  [{ host: 'localhost', origin: 'http://localhost.example' }, 403],
  [{ host: 'localhost', origin: 'null' }, 403],
  [{ host: 'site.example' }, 403],
])('without a token, %j gives %s', (headers, status) => {
  expect(refusalOf(headers, { origins: ['https://app.example'] })?.status).toBe(status);
});

test.each([
  [['--http', '0', '--bind', '0.0.0.0'], 'Set SKILLDESK_SERVE_TOKEN'],
  [['--trace', '.'], 'cannot be written'],
  [['missing'], 'no file or folder'],
])('serve %j is refused', async (args, message) => {
  const { exitCode, stderr } = await skilldesk(folderOf(tea('old')), ['serve', ...args]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('unexpected');
});

const PRINTS_INPUT = { ...echoSkill('brew-tea', ''), 'brew-tea/main.js': 'console.log(process.argv[2]);' };
const LONG_NUMBER_CALL =
  '{"jsonrpc":"2.0","id":"long","method":"tools/call","params":{"name":"brew-tea","arguments":{"cups":12345678901234567891}}}';

test('on stdio a long number reaches the script unrounded, even after a line that is not JSON', async () => {
  const child = spawn(process.execPath, [CLI, 'serve'], {
    cwd: folderOf(PRINTS_INPUT),
    env: cleanEnvironment(),
  });
  const exited = once(child, 'exit');
  child.stdin.write(`{\n${LONG_NUMBER_CALL}\r\n`);
  const [answer] = await once(child.stdout, 'data');
  child.stdin.end();
  expect(JSON.parse(answer).result.content[0].text).toBe('{"cups":12345678901234567891}');
  expect((await exited)[0]).toBe(0);
});

test('over HTTP a named page can call, a long number is not rounded, and bad bodies are refused', async () => {
  const origin = 'https://app.example';
  const server = await httpServer(folderOf(PRINTS_INPUT), ['--allow-origin', origin]);
  onTestFinished(server.stop);
  const ask = (from) => fetch(server.url, { method: 'OPTIONS', headers: { origin: from } });
  expect([(await ask(origin)).status, (await ask('https://other.example')).status]).toEqual([204, 403]);

  const { client, transport } = await server.connect();
  onTestFinished(() => client.close());
  const headers = {
    origin,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    'mcp-session-id': transport.sessionId,
  };
  const post = (body) => fetch(server.url, { method: 'POST', headers, body });
  const answer = await post(LONG_NUMBER_CALL);
  expect(answer.headers.get('access-control-allow-origin')).toBe(origin);
  expect(await answer.text()).toContain('12345678901234567891');
  expect([(await post('{')).status, (await post(' '.repeat(2 ** 22 + 1))).status]).toEqual([400, 413]);
});
