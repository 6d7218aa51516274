import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { isFromPlaceholder } from '../../../server/src/runtime/interpreter';
import { jsonForGitBash, pythonsOnWindows, shellsOnWindows } from '../../../server/src/runtime/windows';
import { folderOf, skillFile } from '../../support/skills';
import { resultOf, tests } from '../testing/script-support';
import { registryOnDisk, resultsOf } from '../testing/support';

const STORE = 'C:\\Users\\Ana\\AppData\\Local\\Microsoft\\WindowsApps';

describe('on Windows', () => {
  it("the Store's python comes after every other", () => {
    expect(pythonsOnWindows({ PATH: `${STORE}\\;.;"C:\\My Python"` })).toEqual([
      'C:\\My Python\\python',
      'py',
      `${STORE}\\python`,
    ]);
  });

  it("Git's bash is looked for, and WSL's never", () => {
    const env = {
      PATH: `C:\\WINDOWS\\system32;${STORE};D:/Tools/Git/cmd/`,
      ProgramFiles: 'C:\\Program Files',
      LOCALAPPDATA: 'C:\\Local',
    };
    expect(shellsOnWindows(env)).toEqual([
      'D:\\Tools\\Git\\cmd\\bash',
      'D:\\Tools\\Git\\bin\\bash',
      'C:\\Program Files\\Git\\bin\\bash',
      'C:\\Local\\Programs\\Git\\bin\\bash',
      'D:\\Tools\\Git\\cmd\\sh',
    ]);
  });

  it.each(['C:\\new', '\\\\server\\', '\\"', '\\\n'])("%j survives Git's bash", (text) => {
    const sent = jsonForGitBash(JSON.stringify({ text }));
    expect(JSON.parse(sent.replaceAll('\\\\', '\\'))).toEqual({ text });
  });
});

it.each([
  [9009, '', 'Python wurde nicht gefunden.', true],
  [103, '', 'No installed Python found!', true],
  [1, '', 'xcode-select: note: No developer tools were found', true],
  [9009, '{"success": false}', '', false],
  [0, '{}', 'xcrun: error: no SDK', false],
  [1, '', 'ValueError: Python was not found', false],
])('exit code %i with %j and %j is from a placeholder: %s', (exitCode, stdout, stderr, expected) => {
  expect(isFromPlaceholder({ exitCode, stdout, stderr, durationMs: 0 })).toBe(expected);
});

describe('without node on the PATH', () => {
  const SAYS_HOW = 'say({ node: process.execPath, asNode: process.env.ELECTRON_RUN_AS_NODE ?? null })';

  it("a script runs on Skilldesk's own", async () => {
    vi.stubEnv('PATH', '');
    const output = { node: process.execPath, asNode: null };
    expect(await resultOf(SAYS_HOW, { output })).toMatchObject({ status: 'passed' });
  });

  it('Electron is told to be Node', async () => {
    vi.stubEnv('PATH', '');
    process.versions.electron = '34.0.0';
    onTestFinished(() => void delete process.versions.electron);
    expect(await resultOf(SAYS_HOW, { output: { asNode: '1' } })).toMatchObject({ status: 'passed' });
  });

  it('a chosen one that is missing is not replaced', async () => {
    expect(await resultOf(SAYS_HOW, {}, '', { scripts: { node: 'no-such-node' } })).toMatchObject({
      status: 'errored',
      message: expect.stringContaining('"no-such-node" was not found'),
    });
  });
});

describe('a case', () => {
  async function resultWith(script, scripts) {
    const files = { 's/SKILL.md': skillFile('s', 'Does one thing.'), [`s/${script}`]: 'console.log("{}")' };
    return (await resultsOf(registryOnDisk({ ...files, ...tests('s', {}) }), { scripts }))[0];
  }

  it('runs with the chosen bash, and names the setting when there is none', async () => {
    vi.stubEnv('PATH', '');
    for (const name of ['ProgramFiles', 'LOCALAPPDATA']) vi.stubEnv(name, '');
    expect(await resultWith('main.sh', { bash: process.execPath })).toMatchObject({ status: 'passed' });
    expect(await resultWith('main.sh', {})).toMatchObject({
      status: 'errored',
      message: expect.stringContaining('skilldesk.scripts.bash'),
    });
  });

  it('is errored when only a placeholder answers for Python', async () => {
    const folder = folderOf({ 'python.cmd': '@echo Python wurde nicht gefunden. 1>&2\r\n@exit 9009\r\n' });
    const python = path.join(folder, 'python');
    fs.writeFileSync(python, '#!/bin/sh\necho "xcrun: error: invalid path" >&2; exit 1', { mode: 0o755 });
    expect(await resultWith('main.py', { python })).toMatchObject({
      status: 'errored',
      message: expect.stringContaining('Install Python 3'),
    });
  });
});
