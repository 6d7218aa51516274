import * as vscode from 'vscode';
import { labelOfIntent, labelOfStatus } from '../../../server/src/base/labels';
import type { LatestReport } from '../../../server/src/lsp/protocol';
import { openCommand } from '../open';
import { SHOW_DIFF, SHOW_TRACE } from './documents';
import type { Activity } from './results';
import { stateOf, type ResultState } from './tallies';

const ICONS: Record<ResultState | Activity | 'unset', readonly [icon: string, color: string]> = {
  passed: ['pass', 'testing.iconPassed'],
  failed: ['error', 'testing.iconFailed'],
  errored: ['warning', 'testing.iconErrored'],
  skipped: ['debug-step-over', 'testing.iconSkipped'],
  doubt: ['question', 'editorWarning.foreground'],
  outOfDate: ['issue-reopened', 'testing.iconUnset'],
  queued: ['history', 'testing.iconQueued'],
  running: ['loading~spin', 'icon.foreground'],
  unset: ['circle-outline', 'testing.iconUnset'],
};

export type State = keyof typeof ICONS;

export function iconOf(state: State): vscode.ThemeIcon {
  const [icon, color] = ICONS[state];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}

export function describeState(state: State): string {
  if (state === 'queued') return vscode.l10n.t('queued');
  if (state === 'running') return vscode.l10n.t('running');
  return state === 'unset' ? vscode.l10n.t('not run') : labelOfStatus(state);
}

/** A few words for beside the case's name: whether the result is current, and who decided it. */
export function describeOrigin({
  isOutOfDate,
  status,
  doubt,
  confidence,
  engine,
  model,
  estimate,
}: LatestReport): string[] {
  const isEstimate = engine === 'offline' || engine === 'embeddings';
  return [
    isOutOfDate && vscode.l10n.t('out of date (last result: {0})', describeState(stateOf({ status, doubt }))),
    isEstimate ? vscode.l10n.t('estimate') : model,
    confidence === 'firm' && vscode.l10n.t('firm match'),
    confidence === 'weak' && vscode.l10n.t('weak match'),
    estimate && describeEstimate(stateOf(estimate)),
  ].filter((each) => typeof each === 'string');
}

function describeEstimate(state: ResultState): string {
  return vscode.l10n.t('newer estimate: {0}', describeState(state));
}

/** The rows beneath a case that has run. */
export function detailsOf({
  case: { key, kind },
  message,
  diff,
  rival,
  parts,
  isOutOfDate,
  estimate,
  doubt,
  intent,
}: LatestReport): vscode.TreeItem[] {
  if (kind === 'broken') return [];
  const show = (command: string): vscode.Command => ({ command, title: '', arguments: [key] });
  const row = (label: string, icon: string, command: vscode.Command): vscode.TreeItem => ({
    label,
    iconPath: new vscode.ThemeIcon(icon),
    command,
  });
  const outOfDate = vscode.l10n.t(
    'Out of date: something that this case depends on has changed. Run it again.',
  );
  return [
    isOutOfDate && { label: outOfDate, iconPath: iconOf('outOfDate') },
    message && { ...row(message.replace(/\s+/g, ' '), 'info', show(SHOW_TRACE)), tooltip: message },
    doubt &&
      row(vscode.l10n.t('Confirm all cases in doubt with the model'), 'sparkle', {
        command: 'skilldesk.confirmDoubts',
        title: '',
      }),
    intent && {
      ...row(labelOfIntent(intent), 'comment', show(SHOW_TRACE)),
      description: intent.text,
      tooltip: intent.text,
    },
    ...parts.map(({ name, note, status }) => ({
      ...row(name, 'arrow-small-right', show(SHOW_TRACE)),
      ...(status && { iconPath: iconOf(isOutOfDate ? 'outOfDate' : status) }),
      description: note,
      tooltip: `${name}\n${note}`,
    })),
    estimate && {
      label: describeEstimate(stateOf(estimate)),
      iconPath: new vscode.ThemeIcon('lightbulb'),
      description: estimate.message,
      tooltip: vscode.l10n.t(
        'An estimate does not replace the result of a model. Run the case with the model.',
      ),
    },
    rival &&
      row(
        vscode.l10n.t('Open the description of {0}', rival.name),
        'go-to-file',
        openCommand(rival.uri, rival.line),
      ),
    diff && row(vscode.l10n.t('Compare expected and actual'), 'diff', show(SHOW_DIFF)),
    row(vscode.l10n.t('Show the trace'), 'output', show(SHOW_TRACE)),
  ].filter((each) => typeof each === 'object');
}
