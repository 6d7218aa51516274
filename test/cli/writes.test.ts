import fs from 'node:fs';
import { execa } from 'execa';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { cleanEnvironment, CLI, skilldesk } from '../support/cli';
import { folderOf, skillFile, writeTree } from '../support/skills';

const onUnix = test.skipIf(process.platform === 'win32');
const read = (file) => fs.readFileSync(file, 'utf8');
const cut = (name, body = 'Sow.\n') => skillFile(name, `Does ${name} for bed #4. Use when sowing.`, '', body);

/** `"$@"` in the script is the command line. */
function inShell(cwd, script, args) {
  const options = { cwd, env: cleanEnvironment(), extendEnv: false, reject: false };
  return execa('sh', ['-c', script, 'sh', process.execPath, CLI, ...args], options);
}

function echoProject(name = 'echoes', output = {}) {
  return {
    'echo/SKILL.md': skillFile('echo', 'Repeats its input. Use when asked to repeat something.'),
    'echo/main.js': 'console.log(process.argv[2])',
    'echo/tests/skilltest.yaml': JSON.stringify({ run: [{ name, input: { a: 1 }, output }] }),
  };
}

describe('check --fix', () => {
  onUnix('leaves a file that does not fit, fixes the others, and exits 2', async () => {
    const large = cut('large', 'Sow thinly.\n'.repeat(1500));
    const folder = folderOf({ 'large/SKILL.md': large, 'small/SKILL.md': cut('small') });
    const { exitCode, stdout, stderr } = await inShell(folder, 'ulimit -f 8; "$@"', ['check', '--fix']);
    expect([exitCode, read(`${folder}/large/SKILL.md`)]).toEqual([2, large]);
    expect(fs.readdirSync(`${folder}/large`)).toEqual(['SKILL.md']);
    expect(stdout).toContain('Fixed 1 file.');
    expect(stderr).toContain(
      "large/SKILL.md, so it is unchanged. It would exceed the system's limit on file size",
    );
  });

  test('leaves a read-only file', async () => {
    const folder = folderOf({ 'plan/SKILL.md': cut('plan') });
    fs.chmodSync(`${folder}/plan/SKILL.md`, 0o444);
    const { exitCode, stdout, stderr } = await skilldesk(folder, ['check', '--fix', '--format', 'json']);
    expect([exitCode, JSON.parse(stdout).fixed, read(`${folder}/plan/SKILL.md`)]).toEqual([
      2,
      [],
      cut('plan'),
    ]);
    expect(stderr).toContain('read-only');
  });

  onUnix.each(['plan/SKILL.md', 'plan'])(
    'writes nothing outside the project when %s is a link',
    async (link) => {
      const [folder, outside] = [
        folderOf({ 'plan/notes.md': '' }),
        folderOf({ 'plan/SKILL.md': cut('plan') }),
      ];
      fs.rmSync(`${folder}/${link}`, { recursive: true, force: true });
      fs.symlinkSync(`${outside}/${link}`, `${folder}/${link}`);
      const { exitCode } = await skilldesk(folder, ['check', '--fix']);
      expect(read(`${outside}/plan/SKILL.md`)).toBe(cut('plan'));
      expect(exitCode).not.toBe(0);
    },
  );
});

describe('reports', () => {
  const FILES = ['a.json', 'a.xml', 'a.html'];
  const FLAGS = ['--json', 'a.json', '--junit=a.xml', '--html', 'a.html'];

  test.each([[['missing']], [['--skill', 'other']], [['--runs', 'many']], [['--against', 'no-such-ref']]])(
    'a run that stops at %j leaves none of the earlier ones',
    async (mistake) => {
      const folder = folderOf(echoProject());
      const left = () => FILES.filter((file) => fs.existsSync(`${folder}/${file}`));
      await skilldesk(folder, ['test', ...FLAGS]);
      expect(left()).toEqual(FILES);
      expect((await skilldesk(folder, ['test', ...mistake, ...FLAGS])).exitCode).toBe(2);
      expect(left()).toEqual([]);
    },
  );

  onUnix('a run that is killed leaves none either', async () => {
    const folder = folderOf({ ...echoProject(), 'a.xml': '<testsuites failures="0"/>' });
    writeTree(folder, { 'echo/main.js': 'process.kill(process.ppid, "SIGKILL")' });
    expect((await skilldesk(folder, ['test', ...FLAGS])).signal).toBe('SIGKILL');
    expect(fs.existsSync(`${folder}/a.xml`)).toBe(false);
  });

  test('a saved run can be both the baseline and the output, and --list touches nothing', async () => {
    const folder = folderOf(echoProject());
    await skilldesk(folder, ['test', '--json', 'a.json']);
    await skilldesk(folder, ['test', '--list', '--json', 'a.json']);
    expect((await skilldesk(folder, ['test', '--against', 'a.json', '--json', './a.json'])).exitCode).toBe(0);
  });

  onUnix('one that does not fit is an error, and a file that is no report stays whole', async () => {
    const folder = folderOf({ ...echoProject(), 'a.html': 'notes' });
    const { exitCode, stderr } = await inShell(folder, 'ulimit -f 2; "$@"', ['test', '--html', 'a.html']);
    expect([exitCode, read(`${folder}/a.html`)]).toEqual([2, 'notes']);
    expect(stderr).toContain('"a.html" cannot be written');
  });

  onUnix('a link at the name of one leads nowhere outside the project', async () => {
    const [folder, outside] = [folderOf(echoProject()), folderOf({ 'a.xml': '<testsuites/>' })];
    fs.symlinkSync(`${outside}/a.xml`, `${folder}/a.xml`);
    expect((await skilldesk(folder, ['test', ...FLAGS])).exitCode).toBe(2);
    expect(read(`${outside}/a.xml`)).toBe('<testsuites/>');
  });
});

describe('output', () => {
  test.skipIf(process.platform !== 'linux').each([
    ['"$@" > /dev/full', 'The disk is full. Free some space.'],
    ['ulimit -f 1; "$@" > out.json', "It would exceed the system's limit on file size. Raise the limit."],
  ])('%s gives one line and exit 2', async (script, reason) => {
    expect(await inShell(folderOf(echoProject()), script, ['test', '--format', 'html'])).toMatchObject({
      exitCode: 2,
      stderr: `error: Standard output cannot be written, so it is incomplete. ${reason}`,
    });
  });

  test('an uncaught error gives one line and exit 2', async () => {
    const folder = folderOf({ 'bug.cjs': 'process.once("beforeExit", () => { throw new Error("boom") })' });
    expect(await skilldesk(folder, ['check'], { NODE_OPTIONS: '--require ./bug.cjs' })).toMatchObject({
      exitCode: 2,
      stderr: 'error: Skilldesk stopped on an unexpected error, so its results are incomplete: boom',
    });
  });

  const TEXT =
    '::error::x\n  ::error::y\r::error::z ##[error]a ##vso[task.complete] \x1b[31m\x9b2J\x07\u202E';
  const hostile = () =>
    folderOf({
      ...echoProject(TEXT, { a: TEXT }),
      '::error::x/SKILL.md': skillFile(
        JSON.stringify(TEXT),
        JSON.stringify(TEXT),
        '',
        '[a](./::error::x.md)',
      ),
      '::error::y/SKILL.md': 'No frontmatter.',
    });

  onUnix.each([
    'check',
    'check --format json',
    'check --format sarif',
    'catalog --host claude-code',
    'catalog --host claude-code --format listing',
    'catalog --host claude-code --format json',
    'route error',
    'route error --format json',
    'test --verbose',
    'test --list',
    'test --format json',
    'test --format junit',
    'test --format html',
    'test --\n::error::x',
  ])("%j prints none of a user's text as a command", async (command) => {
    const { stdout, stderr } = await skilldesk(hostile(), command.split(' '));
    const output = `${stdout}\n${stderr}`;
    expect(output).toContain(':error::x');
    expect(output).not.toMatch(/^\s*::|##\w*\[|[^\P{Cc}\t\n]|\u202E/mu);
  });

  onUnix('annotations are the only commands in the github format', async () => {
    const { stdout } = await skilldesk(hostile(), ['check', '--format', 'github']);
    for (const line of stdout.split(/[\r\n]/).slice(0, -1))
      expect(line).toMatch(/^::\w+ file=[^:]+::\P{Cc}+$/u);
    expect(stdout).toContain('::error file=%3A%3Aerror%3A%3Ay/SKILL.md,');
  });

  test('escaped JSON and XML keep their values', async () => {
    const name = '::a ##[b] \x9b';
    const folder = folderOf(echoProject(name));
    const { stdout } = await skilldesk(folder, ['test', '--format', 'json', '--junit', 'a.xml']);
    expect(JSON.parse(stdout).cases[0].name).toBe(name);
    const xml = new XMLParser({ ignoreAttributes: false, htmlEntities: true }).parse(read(`${folder}/a.xml`));
    expect(xml.testsuites.testsuite.testcase['@_name']).toBe(name);
  });
});
