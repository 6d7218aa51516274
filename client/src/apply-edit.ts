import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { digestOfText, type TextDigests, type CheckedEdit } from '../../server/src/lsp/protocol';
import { showError } from './prompts';
import type { Server } from './server';
import type { Notice } from './webview/notice';

// Each edit is computed once the one before it is in place, so a repeated request sees its own result.
const queue = pLimit(1);

export const SAVE_COMMAND = 'skilldesk.saveFiles';

/** Gives the files that the edit touched. Each is saved unless the author had unsaved changes in it. */
export function applyAndSave(server: Server, compute: () => Promise<CheckedEdit>): Promise<vscode.Uri[]> {
  return queue(async () => {
    const sent = await compute();
    const edit = await server.toEditorEdit(sent);
    await requireUnchanged(sent.digests);
    const clean = cleanFilesOf(edit);
    if (!(await vscode.workspace.applyEdit(edit)))
      throw new Error(
        vscode.l10n.t('The edit could not be applied. Check that the files are writable, and try again.'),
      );
    await saveFiles(clean);
    return edit.entries().map(([uri]) => uri);
  });
}

/** `applyAndSave` for an edit that adds test cases. */
export async function addTests(server: Server, compute: () => Promise<CheckedEdit>): Promise<Notice> {
  let edit: CheckedEdit | undefined;
  const edited = await applyAndSave(server, async () => (edit = await compute()));
  const files = edited.map((file) => vscode.workspace.asRelativePath(file)).join(', ');
  return { kind: 'good', text: vscode.l10n.t('Added to {0}.', files), warnings: edit?.warnings };
}

export async function saveFiles(uris: readonly string[]): Promise<void> {
  for (const uri of uris) await (await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))).save();
}

/** The edit's files in which the author has no unsaved changes. */
function cleanFilesOf(edit: vscode.WorkspaceEdit): string[] {
  const unsaved = vscode.workspace.textDocuments.flatMap(({ isDirty, uri }) =>
    isDirty ? uri.toString() : [],
  );
  return edit
    .entries()
    .map(([uri]) => uri.toString())
    .filter((uri) => !unsaved.includes(uri));
}

/**
 * The editor applies a code action's edit to whatever the files hold by then. It resolves an action that
 * has none just before applying it, so each edit is held back until that moment.
 */
export function checkCodeActions(middleware: Middleware): void {
  const held = new WeakMap<vscode.CodeAction, { edit: vscode.WorkspaceEdit; askedIn: string }>();
  middleware.provideCodeActions = async (document, range, context, token, next) => {
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) {
      if (!(action instanceof vscode.CodeAction) || !action.edit) continue;
      held.set(action, { edit: action.edit, askedIn: document.uri.toString() });
      action.edit = undefined;
    }
    return actions;
  };
  middleware.resolveCodeAction = async (action: vscode.CodeAction & { data?: TextDigests }) => {
    try {
      await requireUnchanged(action.data ?? {});
      const { edit, askedIn } = held.get(action) ?? {};
      action.edit = edit;
      // A change to another file would wait unseen in a background tab.
      const others = edit ? cleanFilesOf(edit).filter((uri) => uri !== askedIn) : [];
      if (others.length > 0)
        action.command ??= { title: action.title, command: SAVE_COMMAND, arguments: [others] };
    } catch (error) {
      // The editor would only log it.
      showError(error);
    }
    return action;
  };
}

async function requireUnchanged(digests: TextDigests): Promise<void> {
  const expected = await Promise.all(
    Object.entries(digests).map(async ([uri, digest]) => ({
      document: await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)),
      digest,
    })),
  );
  const changed = expected.find(({ document, digest }) => digestOfText(document.getText()) !== digest);
  if (!changed) return;
  throw new Error(
    vscode.l10n.t(
      '{0} has changed since this edit was prepared, so nothing was edited. Try again.',
      vscode.workspace.asRelativePath(changed.document.uri),
    ),
  );
}
