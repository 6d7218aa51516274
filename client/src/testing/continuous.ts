import * as vscode from 'vscode';
import { listAffectedCases } from '../../../server/src/lsp/protocol';
import { messageOf, type Desk } from '../feature';
import { lineageOf, type TestItems } from './items';
import type { Runner } from './runner';

// "Save All" is one change, not one run for each file.
const PAUSE_MS = 200;

/** After each save, runs those of the request's cases that the saved file can affect. */
export function runOnSave(
  { server, log }: Desk,
  items: TestItems,
  runner: Runner,
  { include, exclude, profile }: vscode.TestRunRequest,
): vscode.Disposable {
  const saved = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const runAffected = async (): Promise<void> => {
    const asked = Array.from(saved, (uri) => server.request(listAffectedCases, { uri }));
    saved.clear();
    // Skipping the cases that need a model would only wipe out their results.
    const affected = (await Promise.all(asked))
      .flat()
      .filter(({ kind }) => kind !== 'e2e' && kind !== 'eval');
    await items.refresh();
    await items.resolve(affected.map(({ skillUri }) => skillUri));
    const chosen = affected
      .flatMap((summary) => items.find(summary) ?? [])
      .filter((item) => !include || lineageOf(item).some((each) => include.includes(each)));
    await runner.run(new vscode.TestRunRequest(chosen, exclude, profile, true, true), false);
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      if (uri.scheme !== 'file') return;
      saved.add(uri.toString());
      clearTimeout(timer);
      timer = setTimeout(() => void runAffected().catch((error) => log.error(messageOf(error))), PAUSE_MS);
    }),
    { dispose: () => clearTimeout(timer) },
  );
}
