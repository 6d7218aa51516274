import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { quickFix } from './quick-fix';
import {
  configure,
  eventually,
  findings,
  hoverOver,
  openFile,
  page,
  readFile,
  row,
  rulesIn,
  screenshot,
  showSidebar,
  uriOf,
  useExamples,
  writeFiles,
} from './ui';

const COMMIT = 'skills/commit-message/SKILL.md';
const DIGEST = 'skills/log-digest/SKILL.md';

const underlined = (editor: vscode.TextEditor, file: string) =>
  findings(file).map(({ range }) => editor.document.getText(range));

describe('editing with live diagnostics', () => {
  beforeEach(async () => {
    await useExamples();
    await showSidebar();
  });

  it('underlines a schema mistake as it is typed, counts it in the tree, and clears it', async () => {
    const editor = await openFile(DIGEST, ', description: The log');
    await page.keyboard.type('s');
    await eventually(() => assert.deepEqual(underlined(editor, DIGEST), ['strings']) ?? true);
    await row('Skills', 'log-digest').getByText('1 problem').waitFor();
    await hoverOver('cursor', 'Skilldesk');
    await screenshot('diagnostics-schema');
    // A hover that is asked for twice takes the focus.
    await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
    await page.keyboard.press('Backspace');
    await eventually(() => findings(DIGEST).length === 0);
  });

  it('quotes a description that a comment would cut', async () => {
    const file = 'skills/post-update/SKILL.md';
    writeFiles({
      [file]:
        '---\nname: post-update\ndescription: Posts a status to the team channel. Use when asked to tell the team.\n---\n\nPost it.\n',
    });
    const editor = await openFile(file, 'team channel');
    await page.keyboard.type('#');
    await eventually(() => rulesIn(file).includes('yaml-cuts-text'));
    await quickFix(/quot/i);
    await eventually(() => findings(file).length === 0);
    assert.match(editor.document.getText(), /description: (["'])Posts a status to the #team channel.*\1\n/);
  });

  it('warns a closed skill of a rival that appears on disk, and links to it', async () => {
    const description =
      'Sorts holiday photos into albums by date and place. Use when the user wants to organise photos or remove duplicate photos.';
    const rival =
      'Organises photos into albums by place and date. Use when the user asks to sort holiday photos or find duplicate photos.';
    writeFiles({
      'skills/photo-sorter/SKILL.md': `---\nname: photo-sorter\ndescription: ${description}\n---\n\nSort them.\n`,
      'skills/album-maker/SKILL.md': `---\nname: album-maker\ndescription: ${rival}\n---\n\nSort them.\n`,
    });
    const overlap = await eventually(() => findings('skills/photo-sorter/SKILL.md')[0]);
    assert.deepEqual(rulesIn('skills/photo-sorter/SKILL.md'), ['description-overlap']);
    assert.equal(overlap.relatedInformation[0].location.uri.path, uriOf('skills/album-maker/SKILL.md').path);
  });

  it('removes a byte order mark for good', async () => {
    const file = 'skills/with-mark/SKILL.md';
    writeFiles({
      [file]:
        '\uFEFF---\nname: with-mark\ndescription: Waters plants. Use when asked about a dry garden.\n---\n\nWater.\n',
    });
    const editor = await openFile(file, '---');
    await eventually(() => rulesIn(file).includes('byte-order-mark'));
    await quickFix(/Remove the byte order mark/i);
    await eventually(() => findings(file).length === 0 && editor.document.encoding === 'utf8');
    await editor.edit((edit) => edit.insert(new vscode.Position(6, 0), 'Rest.\n'));
    await editor.document.save();
    assert.match(readFile(file), /^---\n[^]*Rest/);
  });

  it("hides our duplicate of VS Code's own finding, and keeps our fix", async () => {
    const editor = await openFile(COMMIT, '\ndescription');
    await page.keyboard.type('s');
    const sources = () =>
      vscode.languages
        .getDiagnostics(uriOf(COMMIT))
        .filter(({ range }) => range.start.line === 1)
        .map(({ source }) => source);
    const onlyTheirs = () => eventually(() => assert.deepEqual(sources(), [undefined]) ?? true);
    await onlyTheirs();
    // Theirs may come first. Once our fix is on the menu, our finding has come too.
    await quickFix(/name.*commit-message"/i, onlyTheirs);
    await eventually(() => editor.document.getText().includes('name: commit-message\n'));
  });

  it("hides ours for a link's case, but not for a misspelt key", async () => {
    const file = 'skills/fold-maps/SKILL.md';
    writeFiles({
      [file]:
        '---\nname: fold-maps\ndescription: Folds paper maps. Use when one will not close.\nlicence: MIT\n---\n\nSee [how](Guide.md).\n',
      'skills/fold-maps/guide.md': 'Along the creases.\n',
    });
    await eventually(() => findings(file).length === 2);
    const { document } = await openFile(file, 'icence');
    await eventually(() => assert.deepEqual(rulesIn(file), ['misspelt-key']) ?? true);
    await quickFix(/Change to.*license/);
    await eventually(() => document.getText().includes('license: MIT'));
  });

  it('serves SKILL.md as Markdown too, as older editors open it', async () => {
    await configure({ 'files.associations': { 'SKILL.md': 'markdown' } });
    const editor = await openFile(COMMIT, '\ndescription');
    await eventually(() => vscode.window.activeTextEditor.document.languageId === 'markdown');
    await page.keyboard.type('s');
    await eventually(() => assert.deepEqual(underlined(editor, COMMIT), ['commit-messages']) ?? true);
  });
});
