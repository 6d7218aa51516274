import assert from 'node:assert/strict';
import { startModelStub } from '../support/model-stub';
import { FILE, SHARP, shopModel, TESTED_SHOP } from '../support/shop';
import { reloadWindow } from './harness/suite';
import {
  click,
  eventually,
  openFile,
  page,
  palette,
  readFile,
  screenshot,
  useFiles,
  useModelAt,
  webview,
} from './ui';

describe('A proposal that is left open', () => {
  let stub;
  before(async () => {
    stub = await startModelStub(shopModel([SHARP]));
    await useFiles(TESTED_SHOP);
    await useModelAt(stub.url);
  });
  after(() => stub.close());
  after(() => useModelAt(undefined));
  after(reloadWindow);

  it('is refused once the description has changed, and starts again', async () => {
    await openFile(FILE);
    await palette('Skilldesk: Improve');
    const panel = await webview('#improvement');
    await click(panel, 'Start');
    await panel.locator('#figures').waitFor();
    const editor = await openFile(FILE, 'questions');
    await editor.edit((edit) => edit.insert(editor.selection.active, 'all '));
    await editor.document.save();
    await click(panel, 'Accept');
    await panel.getByRole('alert').waitFor();
    await screenshot('improve-refused');
    await click(panel, 'Start Again');
    await panel.getByRole('alert').waitFor({ state: 'detached' });
    // The refused proposal is still there for a moment.
    await panel.getByLabel('Before').getByText('all questions').waitFor();
  });

  it('stays open behind the routing panel', async () => {
    await palette('Skilldesk: Simulate Routing');
    const panel = await webview('#query');
    await panel.fill('#query', 'I want a refund');
    await panel.locator('#decision', { hasText: 'No skill' }).waitFor();
  });
});

describe('After a reload of the window', () => {
  it('has the request and the proposal, which can still be accepted', async () => {
    const routing = await webview('#decision');
    assert.equal(await routing.inputValue('#query'), 'I want a refund');
    await page.locator('.tab', { hasText: 'Improve shop-help' }).click();
    await click(await webview('#figures'), 'Accept');
    await eventually(() => readFile(FILE).includes(SHARP));
    await screenshot('improve-reloaded');
  });
});
