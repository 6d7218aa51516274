import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { fakeAgent } from '../support/fake-agent';
import { startModelStub } from '../support/model-stub';
import { configure, notified, page, palette, pick, scratch, screenshot, useExamples } from './ui';

/** The server inherits it from this process. */
function usePath(folders: string) {
  process.env.PATH = folders;
  return vscode.commands.executeCommand('skilldesk.restartServer');
}

describe('Select Model', () => {
  const programs = path.join(scratch, 'agents');
  const usualPath = process.env.PATH;
  const setting = (key: string) => vscode.workspace.getConfiguration('skilldesk.model').get(key);
  let ollama: Awaited<ReturnType<typeof startModelStub>>;
  let codex: ReturnType<typeof fakeAgent>;

  before(async () => {
    await useExamples();
    fs.mkdirSync(programs);
    codex = fakeAgent(programs, 'codex', [{ type: 'turn.completed' }]);
    await usePath([programs, usualPath].join(path.delimiter));
    ollama = await startModelStub(() => 'Ready.', Number(process.env.OLLAMA_HOST.split(':')[1]));
  });

  after(async () => {
    ollama.close();
    await usePath(usualPath);
    fs.rmSync(programs, { recursive: true });
    const keys = ['provider', 'baseUrl', 'name', 'toolCalls'];
    await configure(Object.fromEntries(keys.map((key) => [`skilldesk.model.${key}`, undefined])));
  });

  it('lists an installed agent and a running server first, and takes either without a key', async () => {
    await palette('Skilldesk: Select Model');
    const rows = page.locator('.quick-input-list .monaco-list-row:visible');
    await rows.filter({ hasText: 'Already installed' }).waitFor();
    await screenshot('select-model');
    assert.match((await rows.allInnerTexts()).join(), /Codex[^]*running at[^]*OpenAI/);
    await pick('Codex');
    await notified('Skilldesk now uses Codex.');
    assert.deepEqual([setting('provider'), codex.lastRun().input], ['codex', 'Say that you are ready.']);

    await palette('Skilldesk: Select Model');
    await pick('running at');
    await pick('stub');
    await notified('Skilldesk now uses stub.');
    assert.deepEqual([setting('provider'), setting('baseUrl')], ['ollama', ollama.url]);
  });
});
