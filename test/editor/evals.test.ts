import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { answer, startModelStub } from '../support/model-stub';
import { workingAgent } from '../support/working-agent';
import {
  clickRowAction,
  clickViewAction,
  confirmPath,
  confirmRun,
  expand,
  foldSkillsView,
  testRow,
} from './tests-view';
import {
  configure,
  eventually,
  palette,
  pick,
  readFile,
  scratch,
  screenshot,
  showSidebar,
  useExamples,
  useModelAt,
  webview,
} from './ui';

const CASE = 'report before an import';
const AGENT = `if (hasSkill) {
  command('cat .agents/skills/csv-profile/SKILL.md');
  command('python3 .agents/skills/csv-profile/main.py', '{"duplicate_rows": 1}');
  fs.writeFileSync('import-check.md', 'One duplicate row, and one short row.');
}
say('Done.')`;

const restartServer = () => vscode.commands.executeCommand('skilldesk.restartServer');

(process.platform === 'linux' ? describe : describe.skip)('an eval in an agent', () => {
  const { PATH } = process.env;
  let stub;
  before(async () => {
    stub = await startModelStub((request) => answer(request, { evidence: 'It says so.', verdict: 'pass' }));
    const bin = fs.mkdtempSync(path.join(scratch, 'agent-'));
    workingAgent(bin, AGENT);
    process.env.PATH = `${bin}${path.delimiter}${PATH}`;
    await useExamples();
    await restartServer();
    await showSidebar();
    await foldSkillsView(true);
  });
  after(async () => {
    stub.close();
    process.env.PATH = PATH;
    await restartServer();
    await foldSkillsView(false);
  });

  it('says how many runs it takes, and reports each with its files', async () => {
    await useModelAt(stub.url);
    await configure({
      'skilldesk.evals.agents': ['codex'],
      'skilldesk.tests.alsoWithoutSkill': true,
    });
    await expand('csv-profile');
    await clickRowAction(CASE, 'Run with the Model');
    assert.match(await confirmRun(), /This starts Codex 6 times to run evals, on your account\./);
    await testRow(CASE, 'passed').waitFor();
    await expand(CASE);

    await clickViewAction('Show Test Report');
    const report = await webview('button.save');
    await report.getByText('+100 points, more than chance').waitFor();
    for (const text of ['csv-profile', CASE, 'Codex, run 1', 'bytes'])
      await report.locator('summary', { hasText: text }).first().click();
    await report
      .locator('pre', { hasText: /^One duplicate row/ })
      .first()
      .waitFor();
    await report.getByText('Evals in real agents').scrollIntoViewIfNeeded();
    await screenshot('evals-report');
  });

  it('says so before a comparison too', async () => {
    await palette('Skilldesk: Save Test Run');
    await confirmPath('run.json');
    await eventually(() => JSON.parse(readFile('run.json')).cases.length > 0);
    await palette('Skilldesk: Compare with');
    await pick('A saved run');
    await confirmPath('run.json');
    await pick('With the model');
    assert.match(await confirmRun('Cancel'), /This starts Codex \d+ times to run evals/);
  });
});
