import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import type { CaseReport } from '../../../server/src/lsp/protocol';
import { SHOW_TRACE } from './documents';
import { SIGNS } from './tallies';

/** Hands one result to the editor's own test views: explorer, gutter, peek and output. */
export function publish(run: vscode.TestRun, item: vscode.TestItem, report: CaseReport): void {
  // A line for every plain pass would bury the rest, and slows the editor in a run of thousands.
  if (report.message || report.parts.length > 0) run.appendOutput(outputOf(report), undefined, item);
  if (report.status === 'passed') run.passed(item, report.durationMs);
  else if (report.status === 'skipped') run.skipped(item);
  else run[report.status](item, messagesOf(item, report), report.durationMs);
}

function messagesOf({ uri, range }: vscode.TestItem, report: CaseReport): vscode.TestMessage[] {
  const { message, diff } = report;
  const location = uri && range && new vscode.Location(uri, range);
  // A diff hides the text of its message, so the sentence and the links are messages of their own.
  const comparison = vscode.l10n.t('Compare expected and actual');
  return [
    new vscode.TestMessage(message),
    ...(diff ? [vscode.TestMessage.diff(comparison, diff.expected, diff.actual)] : []),
    ...(report.case.kind === 'broken' ? [] : [new vscode.TestMessage(linksOf(report))]),
  ].map((each) => Object.assign(each, { location }));
}

function linksOf({ case: { key }, rival }: CaseReport): vscode.MarkdownString {
  const links = new vscode.MarkdownString();
  links.isTrusted = { enabledCommands: [SHOW_TRACE] };
  const add = (text: string, target: vscode.Uri): unknown =>
    links.appendMarkdown('[').appendText(text).appendMarkdown(`](<${target.toString()}>)\n\n`);
  if (rival) {
    const description = vscode.Uri.parse(rival.uri).with({ fragment: `L${rival.line + 1}` });
    add(vscode.l10n.t('Open the description of {0}', rival.name), description);
  }
  const query = encodeURIComponent(JSON.stringify([key]));
  add(vscode.l10n.t('Show the trace'), vscode.Uri.from({ scheme: 'command', path: SHOW_TRACE, query }));
  return links;
}

function outputOf({ case: { name }, status, message, parts }: CaseReport): string {
  const details = [
    ...(message ? message.split(/\r?\n/) : []),
    ...parts.map((part) => `${part.status ? SIGNS[part.status] : '→'} ${part.name}: ${part.note}`),
  ];
  // The output is a terminal, which would obey a script's or a model's control codes.
  return [`${SIGNS[status]} ${name}`, ...details.map((line) => `    ${line}`)]
    .map((line) => `${stripVTControlCharacters(line).replace(/\p{Cc}/gu, ' ')}\r\n`)
    .join('');
}
