import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { commitAll } from '../support/git';
import { startModelStub } from '../support/model-stub';
import { FILE, SHARP, SHOP, shopModel, TESTS, VAGUE } from '../support/shop';
import { quickFix } from './quick-fix';
import { clickRowAction, confirmPath, confirmRun, summary } from './tests-view';
import {
  click,
  closeEditors,
  eventually,
  openFile,
  page,
  palette,
  pick,
  project,
  readFile,
  rulesIn,
  scratch,
  screenshot,
  showSidebar,
  useFiles,
  useModelAt,
  webview,
} from './ui';

const lens = (text: string) => page.locator('.codelens-decoration a', { hasText: text });

describe('From an overlap to a measured gain', () => {
  let stub;
  before(async () => {
    stub = await startModelStub(shopModel([SHARP.repeat(12)], [SHARP]));
    await useFiles(SHOP);
    commitAll(project);
    await useModelAt(stub.url);
  });
  after(() => stub.close());

  it('warns of the overlap, and has too few cases to sharpen it', async () => {
    await showSidebar();
    await openFile(FILE, 'delivery');
    await eventually(() => rulesIn(FILE).includes('description-overlap'));
    await lens('no test queries').waitFor();
    await screenshot('story-1-overlap');
    await quickFix('Rewrite this description');
    await (await webview('#improvement')).getByText('too few routing cases').waitFor();
    await screenshot('story-1-too-few');
  });

  it('drafts tests, and keeps those that are ticked', async () => {
    const panel = await webview('#improvement');
    await click(panel, 'Draft Tests for shop-help');
    const drafts = await webview('#drafts');
    await click(drafts, 'Tick All');
    await drafts.getByLabel('kettle I bought').uncheck();
    await screenshot('story-2-draft');
    await click(drafts, 'Add 19 to the Tests');
    await eventually(() => readFile(TESTS).match(/author: model/g).length === 19);
    assert.doesNotMatch(readFile(TESTS), /kettle I bought/);
    await (await webview('#improvement')).getByText('11 training cases').waitFor();
    await closeEditors();
  });

  it('sees them fail', async () => {
    await clickRowAction('shop-help', 'Run with the Model');
    await confirmRun();
    await summary('10 passed · 9 failed').waitFor();
    await screenshot('story-3-failing');
  });

  it('accepts an improved description, and the warning and the failures go', async () => {
    await openFile(FILE);
    await lens('picked for 0/9').waitFor();
    await palette('Skilldesk: Improve');
    const panel = await webview('#improvement');
    await click(panel, 'Start');
    await panel.locator('#figures', { hasText: '8/8' }).waitFor();
    await panel.locator('#rounds', { hasText: 'Rejected' }).waitFor();
    assert.ok(readFile(FILE).includes(VAGUE));
    await screenshot('story-4-proposal');

    await click(panel, 'Accept');
    await eventually(() => readFile(FILE).includes(SHARP) && !rulesIn(FILE).includes('description-overlap'));
    await click(panel, 'Run the Tests');
    await confirmRun();
    await summary('19 passed').waitFor();
    await lens('picked for 9/9 test queries (+').waitFor();
    await screenshot('story-5-accepted');
  });

  it('lists the queries that moved, and confirms just those with the model', async () => {
    await lens('picked for 9/9').click();
    await page.locator('.quick-input-list', { hasText: 'now right' }).waitFor();
    await screenshot('story-6-moved');
    await pick('Confirm These with the Model');
    await confirmRun();
    await (await webview('#comparison')).locator('[role=status]', { hasText: /[1-9] fixed/ }).waitFor();
    await screenshot('story-7-compared');
    await closeEditors();
  });

  it('reports the gain against HEAD, in the editor and on the command line', async () => {
    await palette('Skilldesk: Compare with');
    await pick('The last commit');
    await pick('With the model');
    await confirmRun();
    await (
      await webview('#comparison')
    )
      .locator('[role=status]', { hasText: /9 fixed.*10 unchanged/ })
      .waitFor();

    const cli = path.join(JSON.parse(process.env.EDITOR_SUITE).root, 'dist/cli.js');
    const args = [cli, 'test', '--against', 'HEAD', ...stub.flags];
    const env = {
      SKILLDESK_CACHE_DIR: path.join(scratch, 'cli-cache'),
      PATH: process.env.PATH,
      ELECTRON_RUN_AS_NODE: '1',
    };
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: project, env });
    assert.match(stdout, /0 regressed, 9 fixed/);
    await closeEditors();
  });

  it('saves the last run, and compares with it', async () => {
    await palette('Skilldesk: Save Test Run');
    await confirmPath('run.json');
    await eventually(() => JSON.parse(readFile('run.json')).cases.length === 19);
    await palette('Skilldesk: Compare with');
    await pick('A saved run');
    await confirmPath('run.json');
    await pick('Offline');
    await (
      await webview('#comparison')
    )
      .getByText('stub before, and by the offline estimate after')
      .waitFor();
    await closeEditors();
  });

  it('drafts a skill for a request that hits none', async () => {
    await palette('Skilldesk: Simulate Routing');
    const panel = await webview('#query');
    await panel.fill('#query', 'Wrap it as a present');
    await click(panel, 'Draft a skill for this');
    await pick('Instruction skill');
    await eventually(
      async () => (await page.locator('.quick-input-box input').inputValue()) === 'gift-wrapping',
    );
  });
});
