import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import * as vscode from 'vscode';
import { answer, fail, neverAnswer, routeTo, startModelStub } from '../support/model-stub';
import {
  configure,
  enter,
  eventually,
  notified,
  openFile,
  page,
  palette,
  pick,
  readFile,
  screenshot,
  uriOf,
  useExamples,
  webview,
} from './ui';

describe('routing panel', () => {
  let panel: Frame;
  let stub: Awaited<ReturnType<typeof startModelStub>>;
  const shows = (selector: string, text: string | RegExp) =>
    panel.locator(selector, { hasText: text }).waitFor();
  const click = (name: string) => panel.getByRole('button', { name, exact: true }).click();

  async function ask(query: string) {
    await panel.fill('#query', query);
    await panel.press('#query', 'Enter');
  }

  before(async () => {
    stub = await startModelStub((request) => routeTo(request, 'none'));
    await useExamples();
    await openFile('skills/commit-message/SKILL.md');
    await palette('Skilldesk: Simulate Routing');
    panel = await webview('#query');
  });

  after(async () => {
    stub.close();
    const chosen = [
      'model.provider',
      'model.baseUrl',
      'model.name',
      'model.toolCalls',
      'embeddings.baseUrl',
      'embeddings.model',
    ];
    await configure(Object.fromEntries(chosen.map((key) => [`skilldesk.${key}`, undefined])));
  });

  it('estimates as the request is typed, and saves it as a test', async () => {
    await panel.locator('#query:focus').waitFor();
    await page.keyboard.type('Draft the release notes for 7.4');
    await shows('#decision', 'release-notes');
    await shows('#source', 'Offline estimate');
    await shows('#ranking li:first-child mark', 'release');
    await click('Save as test');
    await shows('#notice', 'release-notes/tests/skilltest.yaml');
    assert.match(
      readFile('skills/release-notes/tests/skilltest.yaml'),
      /query: Draft the release notes for 7\.4/,
    );
    await screenshot('routing-estimate');
    await click('Save as test');
    await shows('#notice', 'already a test of release-notes');
  });

  it('saves a request as expecting any skill, or none', async () => {
    await panel.fill('#query', 'Draft the release notes for 7.4');
    await click('Expect…');
    await pick(/^cron-next/);
    await shows('#notice', 'cron-next/tests/skilltest.yaml');
    await shows('#notice .warning', 'release-notes');
    await screenshot('routing-contradiction');
    await panel.fill('#query', 'Release the pigeons');
    // The buttons move when the answer for this request replaces the last.
    await panel.locator('#ranking mark', { hasText: 'notes' }).first().waitFor({ state: 'detached' });
    await shows('#ranking li:first-child', 'release-notes');
    await click('Expect…');
    await pick('No skill');
    await shows('#notice', 'release-notes/tests/skilltest.yaml');
    assert.match(readFile('skills/release-notes/tests/skilltest.yaml'), /the pigeons\s+expect: none/);
  });

  it('offers a draft when nothing is hit, and follows an unsaved edit', async () => {
    await panel.fill('#query', 'Tune my ukulele');
    await shows('#decision', 'No skill');
    await shows('#answer button', 'Draft a skill for this');
    const editor = await openFile('skills/commit-message/SKILL.md', 'Write');
    await editor.edit((edit) => edit.insert(editor.selection.active, 'Tunes a ukulele. '));
    await shows('#decision', 'commit-message');
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await shows('#decision', 'No skill');
  });

  it('says when no target host can read the skill that it picks', async () => {
    const editor = await openFile('skills/commit-message/SKILL.md');
    await ask('Write the commit message for my staged diff');
    await shows('#decision', 'commit-message');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    await shows('#answer.doubtful', 'No target host shows its model');
    await page.getByText('No target host can read this description').waitFor();
    await screenshot('routing-unloadable');
    await openFile('skills/commit-message/SKILL.md');
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await shows('#answer.skill', 'commit-message');
  });

  it('walks through choosing a model, and tests it', async () => {
    await click('Select a model to decide');
    await pick('Another OpenAI-compatible endpoint');
    await enter('Base URL', `${stub.url}/`);
    stub.script = (request) => (request.apiKey === 'key-for-the-stub' ? routeTo(request, 'none') : fail(401));
    await enter('API key', 'mistyped');
    await pick('stub');
    await page.locator('.notification-toast .monaco-button', { hasText: 'Change' }).click();
    await enter('Base URL', stub.url);
    await enter('API key', 'key-for-the-stub');
    await pick('stub');
    await notified('Skilldesk now uses stub.');
    await vscode.commands.executeCommand('notifications.clearAll');
    await shows('button', 'Ask stub');
  });

  it('shows a weak estimate as one, and corrects it with an intent', async () => {
    const intent = 'release-notes: Drafts the release notes for a new version.';
    stub.script = (request) => answer(request, { intents: [{ id: 1, intent }] });
    await panel.fill('#query', 'What do we tell customers next week?');
    await shows('#answer.doubtful #confidence', 'Weak');
    await shows('#answer button', 'Draft a skill for this');
    await screenshot('routing-weak');
    await click('Write its intent');
    await shows('#intent', `Intent, by stub: ${intent}`);
    await shows('#decision', 'release-notes');
    await screenshot('routing-intent');
  });

  it('shows the choice, the hit rate, doubtful arguments and the prompt, all as text', async () => {
    stub.script = (request) => routeTo(request, 'log-digest', { log: '<img src=x> disk full', top: '3' });
    await panel.selectOption('#runs', '3');
    await panel.selectOption('#strategy', 'shortlist');
    await ask('What are the 3 commonest errors in this log?');
    await shows('#tally', '3 of 3 runs');
    await shows('.doubtful #arguments .error', 'must be of type integer');
    await shows('#arguments .warning', '"log" is nowhere in the conversation');
    await shows('#removed summary', 'Cut from the shortlist');
    await screenshot('routing-model');
    await panel.click('#transcripts summary');
    await shows('#transcripts pre', 'choose_skill({');
    assert.equal(await panel.locator('img').count(), 0);
    assert.equal(stub.requests.at(-1).apiKey, 'key-for-the-stub');
  });

  it('names no winner among three different answers', async () => {
    const answers = ['release-notes', 'commit-message', 'none'];
    stub.script = (request) => routeTo(request, answers.pop());
    await panel.selectOption('#strategy', 'listing');
    await ask('Sum up what changed');
    await shows('#decision', 'No clear choice');
    assert.equal(await panel.locator('#tally tr', { hasText: '1 of 3 runs' }).count(), 3);
    await screenshot('routing-tie');
  });

  it('drops a winner that is deleted', async () => {
    stub.script = (request) => routeTo(request, 'cron-next');
    await ask('When does my job run?');
    await shows('#tally', '3 of 3 runs');
    await vscode.workspace.fs.delete(uriOf('skills/cron-next'), { recursive: true });
    await shows('#source', 'Offline estimate');
    await panel.getByText('cron-next').first().waitFor({ state: 'detached' });
  });

  it('can be cancelled, and shows a failure as one', async () => {
    stub.script = neverAnswer;
    await ask('Book a table for two');
    await click('Cancel');
    await shows('#source', 'Offline estimate');
    stub.script = () => fail(401, 'Incorrect API key: key-for-the-stub');
    await click('Ask stub');
    await shows('#failure', 'Incorrect API key: [key]');
    assert.equal(await panel.locator('#decision').count(), 0);
    await screenshot('routing-failure');
  });

  it('sends a key only to its own endpoint, and not after it was removed', async () => {
    const other = await startModelStub((request) => routeTo(request, 'none'));
    try {
      await configure({ 'skilldesk.model.baseUrl': other.url });
      // The failure was another endpoint's.
      await panel.locator('#failure').waitFor({ state: 'detached' });
      await click('Ask stub');
      await shows('#source', 'stub');
      await shows('#decision', 'No skill');
      assert.equal(other.requests[0].apiKey, undefined);
    } finally {
      other.close();
    }
    await palette('Skilldesk: Forget API Key');
    await pick(stub.url);
    await notified('was removed');
    await configure({ 'skilldesk.model.baseUrl': stub.url });
    const before = stub.requests.length;
    await ask('Book a table for three');
    assert.equal((await eventually(() => stub.requests[before])).apiKey, undefined);
  });

  it('refines the estimate once an embedding model is chosen', async () => {
    await palette('Skilldesk: Select Embedding Model');
    await pick('Another OpenAI-compatible endpoint');
    await enter('Base URL', stub.url);
    await enter('API key', '');
    await pick('Another model');
    await enter("The model's name", 'vectors');
    await panel.fill('#query', 'Draft the release notes');
    await shows('#source', 'Estimate from words and embeddings');
  });
});
