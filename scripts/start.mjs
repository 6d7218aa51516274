// Runs before anything is installed, so it may use only what Node itself has.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const examples = join(root, 'skills');
const vsix = join(root, 'skilldesk.vsix');
const isWindows = process.platform === 'win32';

/** On Windows, npm and the editors are batch files, which only a shell can start. */
function run(command, args, stdio = 'inherit') {
  const options = { cwd: root, stdio };
  const quoted = args.map((argument) => `"${argument}"`);
  const needsShell = isWindows && command !== process.execPath;
  const result = needsShell
    ? spawnSync([command, ...quoted].join(' '), { ...options, shell: true })
    : spawnSync(command, args, options);
  return result.status ?? 1;
}

function must(command, args) {
  const status = run(command, args);
  if (status !== 0) process.exit(status);
}

function installIfMissing() {
  const installed = join(root, 'node_modules/.package-lock.json');
  const isCurrent =
    existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, 'package-lock.json')).mtimeMs;
  if (!isCurrent) must('npm', ['ci', '--ignore-scripts', '--loglevel=error']);
}

function openIn(editor) {
  console.log(`\nOpening the example skills in ${editor}.`);
  // code-server and the launchers of remote windows have no development mode.
  if (editor === 'code-server' || process.env.VSCODE_IPC_HOOK_CLI) {
    must(editor, ['--install-extension', vsix, '--force']);
    must(editor, [examples]);
  } else {
    must(editor, ['--new-window', `--extensionDevelopmentPath=${root}`, examples]);
  }
}

function testableExamples() {
  if (['python3', 'python', 'py'].some((python) => run(python, ['--version'], 'ignore') === 0))
    return ['skills'];
  const skills = readdirSync(examples).filter((name) =>
    ['SKILL.md', 'manifest.json'].some((file) => existsSync(join(examples, name, file))),
  );
  const inPython = skills.filter((name) => existsSync(join(examples, name, 'main.py')));
  console.log(`Found no Python, so the cases of ${inPython.join(' and ')} are skipped.`);
  return skills.filter((name) => !inPython.includes(name)).map((name) => `skills/${name}`);
}

function showCommandLine() {
  console.log(
    '\nFound no editor (code, cursor, codium, code-server), so here is the command line on the examples.',
  );
  for (const args of [
    ['check', 'skills'],
    ['route', 'Write a commit message for my staged changes', 'skills'],
    ['test', ...testableExamples()],
  ]) {
    console.log(`\n$ skilldesk ${args.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`);
    const status = run(process.execPath, ['dist/cli.js', ...args]);
    if (status !== 0) process.exitCode = status;
  }
  console.log(
    `\nThe extension is ${vsix}\nInstall it with "Extensions: Install from VSIX..." in your editor.`,
  );
}

installIfMissing();
must(process.execPath, ['scripts/package.mjs']);
const editor = ['code', 'cursor', 'codium', 'code-server'].find(
  (name) => run(name, ['--version'], 'ignore') === 0,
);
if (editor) openIn(editor);
else showCommandLine();
