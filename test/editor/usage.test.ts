import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Frame } from 'playwright-core';
import { skillFile } from '../support/files';
import { commitAll } from '../support/git';
import { claudeLog } from '../support/logs';
import { answer as reply, routeTo, startModelStub } from '../support/model-stub';
import {
  closeEditors,
  enter,
  eventually,
  hoverOver,
  openFile,
  page,
  palette,
  pick,
  project,
  readFile,
  row,
  scratch,
  screenshot,
  showSidebar,
  uriOf,
  useFiles,
  useModelAt,
  webview,
} from './ui';

const BREAD = 'skills/bake-bread/SKILL.md';
const MISSED = 'Knead a <b>baguette</b> for Sunday';

const trace = ['1.0.0', '1.1.0'].flatMap((version, isNew) =>
  Array.from({ length: 12 }, (_, call) => {
    const exec_code = isNew && call % 2 ? 'timeout' : 0;
    return JSON.stringify({
      skill_name: 'brew-tea',
      version,
      exec_code,
      exec_latency: 40 + call - isNew * 20,
    });
  }),
);

describe('Usage', () => {
  let panel: Frame;
  let stub;
  const section = (name: string) => panel.getByRole('region', { name });
  const answer = (name: string) => page.locator('.monaco-dialog-box').getByRole('button', { name }).click();

  before(async () => {
    const home = path.join(scratch, 'home');
    assert.equal(os.homedir(), home);
    for (const name of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME'])
      assert.equal(path.dirname(process.env[name]), home);
    const log = claudeLog(project, [
      ['Steep some sencha', 'brew-tea', 40],
      ['Brew oolong', 'brew-tea', 12],
      ['Brew oolong', 'brew-tea', 3],
      ['A pot for four', 'brew-tea', 3],
      [`Rotate the deploy token ghp_${'a1B2'.repeat(9)}`],
      ['Rotate the staging deploy token'],
      [MISSED],
      ['/bake-bread'],
    ]);
    fs.mkdirSync(path.join(home, '.claude/projects/p'), { recursive: true });
    fs.writeFileSync(path.join(home, '.claude/projects/p/a.jsonl'), `${log}{"type":"us`);
    stub = await startModelStub((request) =>
      request.system.includes('Propose a new skill')
        ? reply(request, { name: 'rotate-tokens', description: 'Rotates tokens.' })
        : routeTo(request, 'brew-tea'),
    );
    await useModelAt(stub.url);
    await useFiles({
      'skills/brew-tea/SKILL.md': skillFile(
        'brew-tea',
        'Brews oolong or sencha. Use when asked to steep tea.',
      ),
      [BREAD]: skillFile('bake-bread', 'Bakes sourdough. Use when asked for a loaf.'),
      'skills/boil-jam/SKILL.md': skillFile('boil-jam', 'Boils berries. Use when asked for preserves.'),
      'trace.jsonl': trace.join('\n'),
    });
    commitAll(project);
  });
  after(() => stub.close());

  it('reads nothing until allowed, then shows uses on the page, in the tree and on the card', async () => {
    await showSidebar();
    await openFile(BREAD, 'bread');
    await palette('Skilldesk: Show Usage');
    await answer('Cancel');
    panel = await webview('#usage');
    await panel.getByText('No log has been read.').waitFor();
    await panel.getByRole('button', { name: 'Refresh' }).click();
    await answer('Read the Logs');
    await section('Unused for 30 days')
      .getByText(/boil-jam Removing it frees \d+ characters/)
      .waitFor();
    await section('Requests that no skill took').getByText('Rotate the deploy token ***').waitFor();
    await panel.getByText('1 unreadable').waitFor();
    await row('Skills', /brew-tea.*4 uses/).waitFor();
    await screenshot('usage');
    await openFile(BREAD, 'bread');
    await hoverOver('cursor', 'Chosen by the model 0 times, called by name once');
  });

  it('saves a missed request as a test, and replays it against a better description', async () => {
    const misses = section('Probable misses');
    await misses.getByLabel(MISSED).check();
    await misses.getByLabel('The query to save').fill('Knead a baguette');
    await screenshot('usage-ticked');
    await panel.getByRole('button', { name: 'Add 1 to the Tests' }).click();
    await panel.getByText('Added to').waitFor();
    assert.equal(
      readFile('skills/bake-bread/tests/skilltest.yaml'),
      'routing:\n  - query: Knead a baguette\n    author: usage\n',
    );
    assert(!fs.existsSync(uriOf('skills/brew-tea/tests').fsPath));

    await section('Replay').getByText('changed for 0 of 6 requests').waitFor();
    await openFile(BREAD, 'Use when');
    await page.keyboard.type('Kneads a baguette. ');
    await section('Replay').getByText('no skill → bake-bread').scrollIntoViewIfNeeded();
    await page.locator('.codelens-decoration', { hasText: /picked.for.1\/1.*logged.requests.\+1/ }).waitFor();
    await screenshot('usage-replay');

    await panel.getByRole('button', { name: 'Against a Git Ref' }).click();
    await pick('Another git ref');
    await enter('A branch, a tag or a commit', 'main');
    await section('Replay').getByText('Since main, routing has changed for 1 of 6 requests').waitFor();
  });

  it('asks the model only after a further yes', async () => {
    await panel.getByRole('button', { name: 'Ask the Model Too' }).click();
    await page.locator('.monaco-dialog-box', { hasText: 'This sends 6 requests' }).waitFor();
    assert.equal(stub.requests.length, 0);
    await answer('Send');
    await section('Agreement').getByRole('row', { name: 'stub 3/3 0/3' }).scrollIntoViewIfNeeded();
    await screenshot('usage-agreement');
  });

  it('drafts a skill for a group of unserved requests', async () => {
    await panel.getByRole('button', { name: 'Draft a skill for this' }).click();
    await pick('Instruction skill');
    await eventually(
      async () => (await page.locator('.quick-input-box input').inputValue()) === 'rotate-tokens',
    );
    assert.match(stub.requests.at(-1).last, /staging deploy token.*deploy token \*\*\*/s);
    await page.locator('.quick-input-box input').press('Escape');
  });

  it('does not ask again, and shows the versions in a trace side by side', async () => {
    await closeEditors();
    await eventually(() => panel.isDetached());
    await openFile(BREAD);
    await palette('Skilldesk: Show Usage');
    panel = await webview('#usage svg');
    await panel.getByRole('button', { name: 'Read a Log or Trace' }).click();
    await page.locator('.quick-input-list .monaco-list-row', { hasText: 'trace.jsonl' }).click();
    await section('Calls by version')
      .getByRole('row', { name: /Success 100% 50%\s*the difference is unlikely to be chance/ })
      .waitFor();
    const marked = (row: RegExp, colour: string) =>
      section('Calls by version').getByRole('row', { name: row }).locator(colour).waitFor();
    await marked(/Success/, '.warning');
    await marked(/Latency/, '.good');
    await screenshot('usage-versions');
  });
});
