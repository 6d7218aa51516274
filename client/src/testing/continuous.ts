import * as vscode from 'vscode';
import { listAffectedCases, type CaseSummary } from '../../../server/src/lsp/protocol';
import { messageOf } from '../errors';
import { type Services } from '../feature';
import { selfAndParents, type TestItems } from './items';
import type { Results } from './results';
import type { Runner } from './runner';

// "Save All" is one change, not one run for each file.
const PAUSE_MS = 200;
/** A script that rewrites its own code is out of date after every run, and would run for ever. */
const MAX_RUNS_IN_A_ROW = 3;

/** After each change on the disk, runs those of the request's cases that are out of date or that a save affects. */
export function runOnSave(
  { server, log }: Services,
  items: TestItems,
  results: Results,
  runner: Runner,
  { include, exclude, profile }: vscode.TestRunRequest,
): vscode.Disposable {
  const saved = new Set<string>();
  let runsInARow = new Map<string, number>();
  let timer: NodeJS.Timeout | undefined;

  const dueCases = async (): Promise<CaseSummary[]> => {
    if (saved.size > 0) runsInARow.clear();
    const asked = Array.from(saved, (uri) => server.request(listAffectedCases, { uri }));
    saved.clear();
    // An offline run could only skip the cases that need a model.
    const affected = (await Promise.all(asked))
      .flat()
      .filter(({ kind }) => kind !== 'e2e' && kind !== 'eval');
    await items.refresh();
    await results.refresh();
    const outOfDate = results.all.flatMap((report) => (report.needsOfflineRun ? report.case : []));
    runsInARow = new Map(outOfDate.map(({ key }) => [key, (runsInARow.get(key) ?? 0) + 1]));
    return [...affected, ...outOfDate.filter(({ key }) => (runsInARow.get(key) ?? 0) <= MAX_RUNS_IN_A_ROW)];
  };
  const runDue = async (): Promise<void> => {
    if (runner.isRunning) return schedule();
    const due = await dueCases();
    await items.resolve(due.map(({ skillUri }) => skillUri));
    const chosen = [...new Set(due.flatMap((summary) => items.find(summary) ?? []))].filter(
      (item) => !include || selfAndParents(item).some((each) => include.includes(each)),
    );
    if (chosen.length === 0) return;
    await runner.run(new vscode.TestRunRequest(chosen, exclude, profile, true, true), false);
    for (const key of runsInARow.keys()) if (!results.reportOf(key)?.needsOfflineRun) runsInARow.delete(key);
  };
  const schedule = (...uris: vscode.Uri[]): void => {
    for (const uri of uris) if (uri.scheme === 'file') saved.add(uri.toString());
    clearTimeout(timer);
    timer = setTimeout(() => void runDue().catch((error) => log.error(messageOf(error))), PAUSE_MS);
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument(({ uri }) => schedule(uri)),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      schedule(...files.flatMap((file) => [file.oldUri, file.newUri])),
    ),
    results.onDidChangeDisk(() => schedule()),
    { dispose: () => clearTimeout(timer) },
  );
}
