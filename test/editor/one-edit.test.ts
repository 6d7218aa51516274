import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { fail, startModelStub } from '../support/model-stub';
import { FILE, routingTests, SHARP, SHOP, shopModel, TESTED_SHOP, TESTS, VAGUE } from '../support/shop';
import { quickFix } from './quick-fix';
import {
  click,
  closeEditors,
  eventually,
  openFile,
  page,
  palette,
  readFile,
  rulesIn,
  screenshot,
  useFiles,
  useModelAt,
  webview,
} from './ui';

const RIVAL_QUERIES = [1, 2, 3].map((number) => `Any news on the delivery of parcel ${number}?`);
const FILES = {
  ...TESTED_SHOP,
  [FILE]: SHOP[FILE].replace('\n---', '\nlicense: MIT\nmetadata:\n  owner: shop\n---'),
  'skills/order-help/tests/skilltest.yaml': routingTests(RIVAL_QUERIES),
};

const button = (frame, name: string) => frame.getByRole('button', { name, exact: true });
const CLICKS = {
  'a double click': (target) => target.dblclick(),
  // As a held Enter key gives them: the page takes each for a first click.
  'two clicks at once': (target) => target.evaluate((element) => (element.click(), element.click())),
};

async function typeAtEnd(file: string, text: string) {
  const editor = await openFile(file);
  await eventually(() => editor.document.getText() === FILES[file]);
  await editor.edit((edit) => edit.insert(editor.document.positionAt(FILES[file].length), text));
  return editor.document;
}

describe('Edits and measurements that can be trusted', () => {
  let stub;
  before(async () => {
    stub = await startModelStub(shopModel([SHARP]));
    await useModelAt(stub.url);
  });
  beforeEach(() => useFiles(FILES));
  after(() => stub.close());

  async function improve(script) {
    stub.script = script;
    await vscode.commands.executeCommand('skilldesk.clearModelCache');
    await palette('Skilldesk: Improve');
    const panel = await webview('#improvement');
    await click(panel, 'Start');
    return panel;
  }

  for (const [how, clickTwice] of Object.entries(CLICKS)) {
    it(`accepts a rewrite once on ${how}, and keeps unsaved edits`, async () => {
      const document = await typeAtEnd(FILE, 'Not saved yet.\n');
      const panel = await improve(shopModel([SHARP]));
      await panel.getByText('3 cases of other skills, and nothing regressed.').waitFor();
      await clickTwice(button(panel, 'Accept'));
      await panel.getByText('Accepted.').waitFor();
      await screenshot('one-edit-accepted');
      assert.equal(document.getText(), `${FILES[FILE].replace(VAGUE, SHARP)}Not saved yet.\n`);
      assert.equal(readFile(FILE), FILES[FILE]);
      assert.equal(await panel.locator('.error').count(), 0);
    });

    it(`saves a test once on ${how}`, async () => {
      const document = await typeAtEnd(TESTS, '  - query: Not saved yet\n');
      await palette('Skilldesk: Simulate Routing');
      const panel = await webview('#query');
      await panel.fill('#query', 'Check my receipt for shop help');
      await panel.locator('#decision', { hasText: 'shop-help' }).waitFor();
      await clickTwice(button(panel, 'Save as test'));
      await panel
        .locator('#notice', { hasText: how === 'a double click' ? 'Added to' : 'already a test' })
        .waitFor();
      await screenshot('one-edit-saved');
      assert.equal(
        document.getText(),
        `${FILES[TESTS]}  - query: Not saved yet\n  - query: Check my receipt for shop help\n`,
      );
    });
  }

  it('refuses a quick fix whose file changed while the menu was open', async () => {
    await useFiles({ ...FILES, 'skilldesk.yaml': 'version: 1\n' });
    const config = (await openFile('skilldesk.yaml')).document;
    await openFile(FILE, 'delivery');
    await eventually(() => rulesIn(FILE).includes('description-overlap'));
    const edit = new vscode.WorkspaceEdit();
    edit.insert(config.uri, new vscode.Position(0, 0), '# A note\n');
    await quickFix(/Accept/, () => vscode.workspace.applyEdit(edit));
    await page.locator('.notification-toast', { hasText: 'skilldesk.yaml has changed' }).waitFor();
    await screenshot('one-edit-stale');
    assert.equal(config.getText(), '# A note\nversion: 1\n');
    await vscode.commands.executeCommand('notifications.clearAll');
  });

  it("says which of the rivals' cases a rate limit kept from being checked", async () => {
    await openFile(FILE);
    const shop = shopModel([SHARP]);
    const panel = await improve((request) =>
      RIVAL_QUERIES.slice(1).includes(request.last) ? fail(429) : shop(request),
    );
    await panel.getByText("Only 1 of the other skills' 3").waitFor();
    await panel
      .locator('p.warning', { hasText: /2 cases of other skills could not be measured.*rate limit/ })
      .waitFor();
    assert.equal(await panel.getByText('nothing regressed').count(), 0);
    await screenshot('improve-partly-checked');
    await closeEditors();
  });

  it('proposes nothing when a rate limit sets in partway', async () => {
    await openFile(FILE);
    const shop = shopModel([SHARP]);
    let isLimited = false;
    const panel = await improve((request) => {
      isLimited ||= request.system.includes(SHARP);
      return isLimited ? fail(429) : shop(request);
    });
    await panel.locator('.error', { hasText: 'rate limit' }).waitFor();
    await panel.locator('#rounds', { hasText: 'could not be measured' }).waitFor();
    assert.equal(await button(panel, 'Accept').count(), 0);
    await screenshot('improve-rate-limit');
  });
});
