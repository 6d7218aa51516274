import fs from 'node:fs';
import * as vscode from 'vscode';
import { skillFile } from '../support/files';
import { neverAnswer, routeTo, startModelStub } from '../support/model-stub';
import {
  clickRowAction,
  clickViewAction,
  confirmRun,
  expand,
  foldSkillsView,
  summary,
  testRow,
} from './tests-view';
import {
  eventually,
  page,
  pick,
  replaceText,
  row,
  screenshot,
  showSidebar,
  uriOf,
  useFiles,
  useModelAt,
} from './ui';

const QUERY = 'bake a sourdough loaf';
const TESTS = 'bake/tests/skilltest.yaml';
const PASSING = '  - { name: same, output: { loaves: 1 } }\n';
const command = (id: string, ...args: unknown[]) => vscode.commands.executeCommand(id, ...args);
const explorerRow = (label: string, state: string) =>
  page.locator(`.test-explorer .monaco-list-row[aria-label^="${label}"][aria-label*="(${state})"]`);

describe('results that go out of date', () => {
  let stub;
  before(async () => {
    stub = await startModelStub((request) => routeTo(request, 'none'));
    await useModelAt(stub.url);
    await useFiles({
      'bake/SKILL.md': skillFile('bake', 'Bakes sourdough bread. Use when asked for a loaf.'),
      'bake/main.js': 'console.log(JSON.stringify({ status: "ok", loaves: 1 }))',
      [TESTS]: `routing:\n  - query: ${QUERY}\nrun:\n${PASSING}  - { name: same, output: { loaves: 2 } }\n`,
      'feast/SKILL.md': skillFile('feast', 'Lays the table for a banquet. Use when guests come.'),
      'feast/workflow.yaml': 'steps:\n  - { id: bread, skill: bake }\n',
      'feast/tests/skilltest.yaml': 'run:\n  - name: has bread\n',
    });
    await showSidebar();
    await foldSkillsView(true);
    await expand('bake');
    await expand('feast');
    await clickViewAction('Run All Tests');
    await summary('3 passed · 1 failed').waitFor();
  });
  after(async () => {
    stub.close();
    await command('skilldesk.unwatchTests');
    await command('skilldesk.clearTestResults');
    await showSidebar();
    await foldSkillsView(false);
  });

  it('leaves a failure with its case when a namesake is deleted', async () => {
    await (await replaceText(TESTS, PASSING, '')).save();
    await eventually(async () => (await testRow('same').count()) === 1);
    await testRow('same', 'failed').waitFor();
  });

  it('shows no green in either view once a called script is renamed, and does again when it is back', async () => {
    fs.renameSync(uriOf('bake/main.js').fsPath, uriOf('bake/other.js').fsPath);
    await testRow('has bread', 'out of date').waitFor();
    await testRow('feast', 'out of date').waitFor();
    await summary(/\d+ out of date/).waitFor();
    await expand('has bread');
    await screenshot('tests-out-of-date');
    await command('workbench.view.testing.focus');
    await explorerRow('feast', 'Skipped').waitFor();
    await explorerRow('bake', 'Failed').waitFor();
    await screenshot('tests-out-of-date-explorer');
    fs.renameSync(uriOf('bake/other.js').fsPath, uriOf('bake/main.js').fsPath);
    await explorerRow('feast', 'Passed').waitFor();
    await showSidebar();
    await testRow('has bread', 'passed').waitFor();
  });

  it("keeps a model's failure through a cancelled rerun and a save", async () => {
    await clickRowAction(QUERY, 'Run with the Model');
    await confirmRun();
    await testRow(QUERY, 'failed').waitFor();
    stub.script = neverAnswer;
    await clickRowAction(QUERY, 'Run with the Model');
    await confirmRun('Run Without the Cache');
    await testRow(QUERY, 'running').waitFor();
    await clickViewAction('Cancel Test Run');
    await testRow(QUERY, 'failed').waitFor();

    await command('skilldesk.watchTests');
    await (await replaceText('bake/SKILL.md', 'the steps.', 'more steps.')).save();
    await summary("Kept the model's earlier result for 1 case").waitFor();
    await testRow(QUERY, 'failed').waitFor();
    await expand(QUERY);
    await screenshot('tests-estimate-beside');
  });

  it('asks what to run when the editor loses the clicked row', async () => {
    const running = command('skilldesk.runTests', null);
    await pick('has bread');
    await running;
    await summary(/^1 passed/).waitFor();
  });

  it('has its results again after the server restarts', async () => {
    await command('skilldesk.restartServer');
    await row('Tests', 'Show the trace').click();
    await eventually(() =>
      vscode.window.activeTextEditor?.document.getText().includes('not kept after a reload'),
    );
    await testRow(QUERY, 'failed').waitFor();
  });

  it('reruns a caller when the skill that it calls is deleted', async () => {
    fs.rmSync(uriOf('bake').fsPath, { recursive: true });
    await testRow('has bread', 'errored').waitFor();
  });
});
