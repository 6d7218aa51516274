import * as vscode from 'vscode';
import type { Desk } from '../feature';
import type { TestItems } from './items';
import { tallyOf, type Results } from './results';
import type { Progress, Runner } from './runner';
import { TestsTree } from './tree';

export function registerView({ context }: Desk, items: TestItems, results: Results, runner: Runner): void {
  const tree = new TestsTree(items, results);
  const view = vscode.window.createTreeView('skilldesk.tests', { treeDataProvider: tree });
  const redraw = (): void => {
    // A branch switch may take away every case of the last run.
    const isGone = (run: Progress): boolean =>
      run.reports.length > 0 && !run.reports.some((report) => items.find(report.case));
    const progress = runner.progress && !isGone(runner.progress) ? runner.progress : undefined;
    const lines = [
      progress && describeProgress(progress),
      progress && whyNothingRan(progress),
      !vscode.workspace.isTrusted && vscode.l10n.t('Trust this workspace to run scripts and models.'),
    ];
    // A message would hide the view's welcome text.
    view.message = (items.skills.length > 0 && lines.filter(Boolean).join('\n')) || undefined;
    tree.changed.fire();
  };
  context.subscriptions.push(
    view,
    items.onDidChange(redraw),
    results.onDidChange(redraw),
    vscode.workspace.onDidGrantWorkspaceTrust(redraw),
  );
}

function describeProgress({ total, reports, state, withModel }: Progress): string {
  if (state === 'running') return vscode.l10n.t('Running: {0} of {1} done', reports.length, total);
  const { passed, failed, errored, skipped } = tallyOf(reports);
  const counts = [
    vscode.l10n.t('{0} passed', passed),
    failed > 0 && vscode.l10n.t('{0} failed', failed),
    errored > 0 && vscode.l10n.t('{0} errored', errored),
    skipped > 0 && vscode.l10n.t('{0} skipped', skipped),
  ]
    .filter(Boolean)
    .join(' · ');
  if (state === 'cancelled') return vscode.l10n.t('Cancelled: {0}', counts);
  if (withModel) return vscode.l10n.t('With the model: {0}', counts);
  const isEstimate = reports.some((report) => report.case.kind === 'routing');
  return isEstimate ? vscode.l10n.t('Offline (routing is an estimate): {0}', counts) : counts;
}

/** The one reason for which every case was skipped, as in an offline run of evals alone. */
function whyNothingRan({ reports, state }: Progress): string | undefined {
  const reason = reports[0]?.message;
  const isShared = reports.every(({ status, message }) => status === 'skipped' && message === reason);
  return state === 'finished' && isShared ? reason : undefined;
}
