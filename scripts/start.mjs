// Runs before anything is installed, so it may use only what Node itself has.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const root = join(import.meta.dirname, '..');
const examples = join(root, 'skills');
const vsix = join(root, 'skilldesk.vsix');
const isWindows = process.platform === 'win32';

const PROGRESS_EVERY_MS = 5000;

// Two mistakes that are easy to make and hard to see.
const FAULTY_SKILL = `---
name: triage-bugs
description: Sorts new bug reports, such as those in #support, by urgency. Use when asked to triage bugs.
allowed_tools: Read Grep
---

Read each report, and label it as urgent, normal or minor.
`;

/** On Windows, npm and the editors are batch files, which only a shell can start. */
function launch(start, command, args, more) {
  const options = { cwd: root, stdio: 'inherit', ...more };
  const quoted = args.map((argument) => `"${argument}"`);
  return isWindows && command !== process.execPath
    ? start([command, ...quoted].join(' '), { ...options, shell: true })
    : start(command, args, options);
}

function run(command, args, options) {
  return launch(spawnSync, command, args, options).status ?? 1;
}

function isInstalled(program) {
  return run(program, ['--version'], { stdio: 'ignore' }) === 0;
}

function must(command, args) {
  const status = run(command, args);
  if (status !== 0) process.exit(status);
}

/** npm itself is silent until it has finished, so its downloads and unpacked packages are counted. */
async function installIfMissing() {
  const [lock, installed] = ['package-lock.json', 'node_modules/.package-lock.json'].map((file) =>
    join(root, file),
  );
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs) return;
  const { packages } = JSON.parse(readFileSync(lock, 'utf8'));
  const folders = Object.keys(packages).filter((folder) => folder && !packages[folder].optional);
  console.log(`Installing ${folders.length} packages. This is needed only once.`);
  const flags = ['--ignore-scripts', '--loglevel=http', '--no-audit', '--no-fund', '--no-progress'];
  const npm = launch(spawn, 'npm', ['ci', ...flags], { stdio: ['inherit', 'inherit', 'pipe'] });
  let downloads = 0;
  createInterface(npm.stderr).on('line', (line) => {
    if (/^npm http (fetch GET|cache) /.test(line)) downloads++;
    else if (!/^npm (warn|notice)\b/i.test(line)) console.error(line);
  });
  const started = Date.now();
  const timer = setInterval(() => {
    const { length } = folders.filter((folder) => existsSync(join(root, folder, 'package.json')));
    const seconds = Math.round((Date.now() - started) / 1000);
    console.log(`  ${seconds} s: ${downloads} downloads, ${length} of ${folders.length} packages unpacked`);
  }, PROGRESS_EVERY_MS);
  const [status] = await once(npm, 'close');
  clearInterval(timer);
  if (status !== 0) process.exit(status ?? 1);
}

function show(args, cwd = root) {
  console.log(`\n$ skilldesk ${args.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`);
  return run(process.execPath, [join(root, 'dist/cli.js'), ...args], { cwd });
}

/** The examples have no finding, so this checks a skill of its own. */
function showFindings() {
  const folder = mkdtempSync(join(tmpdir(), 'skilldesk-demo-'));
  try {
    mkdirSync(join(folder, 'triage-bugs'));
    writeFileSync(join(folder, 'triage-bugs/SKILL.md'), FAULTY_SKILL);
    console.log(
      `\nThis skill looks right, but has two mistakes:\n\n${FAULTY_SKILL.trimEnd().replace(/^(?=.)/gm, '  ')}`,
    );
    // Findings give 1, and only a failure of the command gives more.
    if (show(['check', 'triage-bugs', '--host', 'claude-code'], folder) > 1) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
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
  if (['python3', 'python', 'py'].some(isInstalled)) return ['skills'];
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
    const status = show(args);
    if (status !== 0) process.exitCode = status;
  }
  console.log(
    `\nThe extension is ${vsix}\nInstall it with "Extensions: Install from VSIX..." in your editor.`,
  );
}

await installIfMissing();
console.log('Building the extension and the command line.');
must(process.execPath, ['scripts/package.mjs']);
showFindings();
const editor = ['code', 'cursor', 'codium', 'code-server'].find(isInstalled);
if (editor) openIn(editor);
else showCommandLine();
