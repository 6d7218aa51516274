import * as vscode from 'vscode';
import { countWithStatus, plural } from '../../../server/src/base/labels';
import type { FinishedCase } from '../../../server/src/lsp/protocol';
import type { Services } from '../feature';
import type { TestItems } from './items';
import type { Results } from './results';
import type { RunProgress, Runner } from './runner';
import { stateOf, tallyOf } from './tallies';
import { TestsTree } from './tree';

export function registerView(
  { context }: Services,
  items: TestItems,
  results: Results,
  runner: Runner,
): void {
  const tree = new TestsTree(items, results);
  const view = vscode.window.createTreeView('skilldesk.tests', { treeDataProvider: tree });
  const redraw = (): void => {
    const progress = runner.progress && isCurrent(runner.progress, results) ? runner.progress : undefined;
    const { outOfDate, doubt } = tallyOf(results.all);
    void vscode.commands.executeCommand('setContext', 'skilldesk.hasDoubts', doubt > 0);
    const lines = [
      progress && describeProgress(progress),
      progress && whyNothingRan(progress),
      progress && describeKept(progress),
      outOfDate > 0 && countWithStatus(outOfDate, 'outOfDate'),
      !vscode.workspace.isTrusted && vscode.l10n.t('Trust this workspace to run scripts and models.'),
    ];
    // A message would hide the view's welcome text.
    view.message = (items.skills.length > 0 && lines.filter(Boolean).join(' · ')) || undefined;
    tree.redraw();
  };
  context.subscriptions.push(
    view,
    items.onDidChange(redraw),
    results.onDidChange(redraw),
    vscode.workspace.onDidGrantWorkspaceTrust(redraw),
  );
}

/** A run's figures are shown only until one of its results is removed or goes out of date. */
function isCurrent({ state, reports }: RunProgress, results: Results): boolean {
  const isValid = ({ case: { key }, isCancelled, latest }: FinishedCase): boolean => {
    const report = results.reportOf(key);
    // Where an earlier result was kept, it is the run's own that counts.
    const keptEarlier =
      latest?.isOutOfDate && report?.isOutOfDate && latest.model !== undefined && !report.needsOfflineRun;
    return Boolean(isCancelled || keptEarlier) || report?.isOutOfDate === false;
  };
  return state === 'running' || reports.every(isValid);
}

function describeProgress({ total, reports, state, withModel }: RunProgress): string {
  if (state === 'running') return vscode.l10n.t('Running: {0} of {1} done', reports.length, total);
  const tally = tallyOf(reports);
  const counts = (['passed', 'failed', 'errored', 'doubt', 'skipped'] as const)
    .filter((status) => status === 'passed' || tally[status] > 0)
    .map((status) => countWithStatus(tally[status], status))
    .join(' · ');
  if (state === 'cancelled') return vscode.l10n.t('Cancelled: {0}', counts);
  if (withModel) return vscode.l10n.t('With the model: {0}', counts);
  const isEstimate = reports.some((report) => report.case.kind === 'routing');
  return isEstimate ? vscode.l10n.t('Offline (routing is an estimate): {0}', counts) : counts;
}

/** Why rows may show other results than the run's figures. */
function describeKept({ reports, state }: RunProgress): string | undefined {
  const kept = reports.filter(({ latest }) => latest?.estimate).length;
  return state === 'finished' && kept > 0
    ? vscode.l10n.t("Kept the model's earlier result for {0}", plural.cases(kept))
    : undefined;
}

/** The one reason for which every case was skipped, as in an offline run of evals alone. */
function whyNothingRan({ reports, state }: RunProgress): string | undefined {
  const reason = reports[0]?.message;
  const isShared = reports.every((report) => stateOf(report) === 'skipped' && report.message === reason);
  return state === 'finished' && isShared ? reason : undefined;
}
