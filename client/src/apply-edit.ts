import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { digestOfText, type TextDigests, type CheckedEdit } from '../../server/src/lsp/protocol';
import { showError } from './feature';
import type { Server } from './server';

// Each edit is computed once the one before it is in place, so a repeated request sees its own result.
const queue = pLimit(1);

/** Gives the files that the edit touched. Each is saved unless the author had unsaved changes in it. */
export function applyAndSave(server: Server, compute: () => Promise<CheckedEdit>): Promise<vscode.Uri[]> {
  return queue(async () => {
    const sent = await compute();
    const edit = await server.toEditorEdit(sent);
    await requireUnchanged(sent.digests);
    const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty);
    if (!(await vscode.workspace.applyEdit(edit)))
      throw new Error(
        vscode.l10n.t('The edit could not be applied. Check that the files are writable, and try again.'),
      );
    const uris = edit.entries().map(([uri]) => uri);
    for (const uri of uris) {
      const document = await vscode.workspace.openTextDocument(uri);
      if (!unsaved.includes(document)) await document.save();
    }
    return uris;
  });
}

/**
 * The editor applies a code action's edit to whatever the files hold by then. It resolves an action that
 * has none just before applying it, so each edit is held back until that moment.
 */
export function checkCodeActions(middleware: Middleware): void {
  const held = new WeakMap<vscode.CodeAction, vscode.WorkspaceEdit | undefined>();
  middleware.provideCodeActions = async (document, range, context, token, next) => {
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) {
      if (!(action instanceof vscode.CodeAction)) continue;
      held.set(action, action.edit);
      action.edit = undefined;
    }
    return actions;
  };
  middleware.resolveCodeAction = async (action: vscode.CodeAction & { data?: TextDigests }) => {
    try {
      await requireUnchanged(action.data ?? {});
      action.edit = held.get(action);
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
