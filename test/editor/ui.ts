import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Frame, type Locator, type Page } from 'playwright-core';
import * as vscode from 'vscode';
import { writeTree, type Tree } from '../support/files';

const PATIENCE_MS = 60_000;
const suite = JSON.parse(process.env.EDITOR_SUITE);

export const scratch: string = suite.scratch;
export const project = path.join(scratch, 'project');
/** The editor's window. */
export let page: Page;

export async function connect() {
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${suite.debugPort}`);
  [page] = browser.contexts()[0].pages();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.locator('.monaco-workbench').waitFor();
}

/** Retries until the check neither throws nor gives `false` or `undefined`. */
export async function eventually<Value>(
  check: () => Value | PromiseLike<Value>,
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      const value = await check();
      if (value !== false && value !== undefined) return value;
      throw new Error(`Never became true: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const uriOf = (file: string) => vscode.Uri.file(path.join(project, file));
export const readFile = (file: string) => fs.readFileSync(path.join(project, file), 'utf8');

export const writeFiles = (files: Tree) => writeTree(project, files);

/** Empties the workspace, fills it, and waits until Skilldesk has read it. */
async function replaceWorkspace(fill: () => void) {
  await closeEditors();
  for (const name of fs.readdirSync(project))
    fs.rmSync(path.join(project, name), { recursive: true, maxRetries: 5 });
  fill();
  await revertLingering();
  await vscode.commands.executeCommand('skilldesk.refresh');
}

/** VS Code keeps a closed document for minutes, and misses that its file was deleted and written again. */
async function revertLingering() {
  for (const document of vscode.workspace.textDocuments) {
    const file = document.uri.fsPath;
    if (document.uri.scheme !== 'file' || !file.startsWith(project) || !fs.existsSync(file)) continue;
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.files.revert');
  }
  await closeEditors();
}

export const useFiles = (files: Tree) => replaceWorkspace(() => writeFiles(files));

/** A copy of the folder, as `skills/`; by default the examples. */
export const useExamples = (folder = path.join(suite.root, 'skills')) =>
  replaceWorkspace(() => fs.cpSync(folder, path.join(project, 'skills'), { recursive: true }));

/** With `at`, the cursor is put just before that text. */
export async function openFile(file: string, at?: string) {
  const editor = await vscode.window.showTextDocument(uriOf(file), {
    preview: false,
    viewColumn: vscode.ViewColumn.One,
  });
  // The watcher can miss what a test has just written.
  if (!editor.document.isDirty) await vscode.commands.executeCommand('workbench.action.files.revert');
  if (at !== undefined) {
    await eventually(() => editor.document.getText().includes(at));
    const position = editor.document.positionAt(editor.document.getText().indexOf(at));
    editor.selection = new vscode.Selection(position, position);
    editor.revealRange(editor.selection);
  }
  await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
  return editor;
}

/** Replaces the first `before` in the file, without saving. */
export async function replaceText(file: string, before: string, after: string) {
  const editor = await openFile(file, before);
  const { document, selection } = editor;
  const end = document.positionAt(document.offsetAt(selection.start) + before.length);
  await editor.edit((edit) => edit.replace(new vscode.Range(selection.start, end), after));
  return document;
}

/** Waits until the active editor shows the file whose path ends so. */
export const opened = (ending: string) =>
  eventually(() => vscode.window.activeTextEditor?.document.uri.path.endsWith(ending));

export const findings = (file: string) =>
  vscode.languages.getDiagnostics(uriOf(file)).filter((diagnostic) => diagnostic.source === 'Skilldesk');

export const rulesIn = (file: string) =>
  findings(file).map(({ code }) => (typeof code === 'object' ? code.value : code));

/** Types a command's title into the Command Palette and runs it. */
export async function palette(title: string) {
  await vscode.commands.executeCommand('workbench.action.showCommands');
  await page.locator('.quick-input-widget input[type=text]').fill(`>${title}`);
  await pick(title);
}

export async function pick(label: string | RegExp) {
  await page.locator('.quick-input-list .monaco-list-row:visible', { hasText: label }).first().click();
}

export const notified = (text: string) => page.locator('.notification-toast', { hasText: text }).waitFor();

/** Answers the input box that shows this prompt. */
export async function enter(prompt: string, text: string) {
  await page.locator('.quick-input-message', { hasText: prompt }).waitFor();
  const input = page.locator('.quick-input-box input');
  await input.fill(text);
  await input.press('Enter');
}

export async function showSidebar() {
  if (await pane('Skills').isVisible()) return;
  await page.locator('.activitybar .action-label[aria-label^="Skilldesk"]').click();
  await pane('Skills').waitFor();
}

/** A view in the side bar, by its title. */
export const pane = (title: string) =>
  page.locator('.sidebar .pane', {
    has: page.locator('.pane-header .title', { hasText: new RegExp(`^${title}$`, 'i') }),
  });

export const row = (title: string, text: string | RegExp) =>
  pane(title).locator('.monaco-list-row', { hasText: text }).first();

/** Opens a hover, again if a redraw has closed it, until it shows the text. */
export function hoverOver(target: Locator | 'cursor', text: string) {
  const hover = page.locator('.monaco-hover:visible', { hasText: text });
  return eventually(async () => {
    await page.mouse.move(0, 0);
    // By default, showing a hover again moves the focus into it.
    if (target === 'cursor')
      await vscode.commands.executeCommand('editor.action.showHover', { focus: 'noAutoFocus' });
    else await target.hover();
    await hover.waitFor({ timeout: 5000 });
    return hover;
  });
}

/** The webview in which the selector matches. */
export function webview(selector: string): Promise<Frame> {
  return eventually(async () => {
    for (const frame of page.frames()) {
      if (frame !== page.mainFrame() && (await frame.locator(selector).count()) > 0) return frame;
    }
  });
}

export const click = (frame: Frame, name: string) => frame.getByRole('button', { name, exact: true }).click();

const changedSettings = new Set<string>();

/** User settings by their full names; they are put back after each `describe`. */
export async function configure(settings: Record<string, unknown>) {
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined) changedSettings.delete(key);
    else changedSettings.add(key);
    await vscode.workspace.getConfiguration().update(key, value, vscode.ConfigurationTarget.Global);
  }
}

/** Chooses the stub at this address as the model, or no model. */
export const useModelAt = (url: string | undefined) =>
  configure({
    'skilldesk.model.provider': url && 'openai',
    'skilldesk.model.baseUrl': url,
    'skilldesk.model.name': url && 'stub',
  });

const themes = {
  dark: ['Default Dark Modern', 'vs-dark'],
  light: ['Default Light Modern', 'vs'],
  contrast: ['Default High Contrast', 'hc-black'],
};

async function useTheme(theme: keyof typeof themes) {
  const [name, className] = themes[theme];
  await vscode.workspace
    .getConfiguration()
    .update('workbench.colorTheme', name, vscode.ConfigurationTarget.Global);
  await page.locator(`.monaco-workbench.${className}`).waitFor();
}

/** Saved as .cache/screenshots/NAME.png. With EDITOR_THEMES set, also in the light and high-contrast themes. */
export async function screenshot(name: string) {
  const save = (suffix: string) =>
    page.screenshot({ path: path.join(suite.root, '.cache/screenshots', `${name}${suffix}.png`) });
  await save('');
  if (!process.env.EDITOR_THEMES || name.startsWith('failed-')) return;
  for (const theme of ['light', 'contrast', 'dark'] as const) {
    await useTheme(theme);
    // Webviews repaint a moment after the window does.
    await sleep(700);
    if (theme !== 'dark') await save(`-${theme}`);
  }
}

export async function closeEditors() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}

export async function resetWindow() {
  await page.keyboard.press('Escape');
  await vscode.commands.executeCommand('workbench.action.closeQuickOpen');
  await closeEditors();
  await configure(Object.fromEntries([...changedSettings].map((key) => [key, undefined])));
  await vscode.commands.executeCommand('notifications.clearAll');
  await vscode.commands.executeCommand('workbench.action.closePanel');
}
