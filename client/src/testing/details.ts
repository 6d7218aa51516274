import * as vscode from 'vscode';
import type { CaseReport, Status } from '../../../server/src/lsp/protocol';
import { SHOW_DIFF, SHOW_TRACE } from './documents';
import type { Activity } from './results';

const ICONS: Record<Status | Activity | 'unset', readonly [icon: string, color: string]> = {
  passed: ['pass', 'testing.iconPassed'],
  failed: ['error', 'testing.iconFailed'],
  errored: ['warning', 'testing.iconErrored'],
  skipped: ['debug-step-over', 'testing.iconSkipped'],
  queued: ['history', 'testing.iconQueued'],
  running: ['loading~spin', 'icon.foreground'],
  unset: ['circle-outline', 'testing.iconUnset'],
};

export type State = keyof typeof ICONS;

export function iconOf(state: State): vscode.ThemeIcon {
  const [icon, color] = ICONS[state];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}

export function openAt(uri: string, line: number): vscode.Command {
  const selection = new vscode.Range(line, 0, line, 0);
  return {
    command: 'vscode.open',
    title: vscode.l10n.t('Open'),
    arguments: [vscode.Uri.parse(uri), { selection }],
  };
}

/** The rows beneath a case that has run. */
export function detailsOf({
  case: { key, kind },
  message,
  diff,
  rival,
  parts,
}: CaseReport): vscode.TreeItem[] {
  if (kind === 'broken') return [];
  const show = (command: string): vscode.Command => ({ command, title: '', arguments: [key] });
  const row = (label: string, icon: string, command: vscode.Command): vscode.TreeItem => ({
    label,
    iconPath: new vscode.ThemeIcon(icon),
    command,
  });
  return [
    message && { ...row(message.replace(/\s+/g, ' '), 'info', show(SHOW_TRACE)), tooltip: message },
    ...parts.map(({ name, note, status }) => ({
      ...row(name, 'arrow-small-right', show(SHOW_TRACE)),
      ...(status && { iconPath: iconOf(status) }),
      description: note,
      tooltip: `${name}\n${note}`,
    })),
    rival &&
      row(
        vscode.l10n.t('Open the description of {0}', rival.name),
        'go-to-file',
        openAt(rival.uri, rival.line),
      ),
    diff && row(vscode.l10n.t('Compare expected and actual'), 'diff', show(SHOW_DIFF)),
    row(vscode.l10n.t('Show the trace'), 'output', show(SHOW_TRACE)),
  ].filter((each) => typeof each === 'object');
}
