import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { MARKS } from '../../../server/src/base/labels';
import type { CaseReport, LatestReport } from '../../../server/src/lsp/protocol';
import { SHOW_TRACE } from './documents';
import type { TestItems } from './items';
import type { Results } from './results';
import { stateOf } from './tallies';

/** The longest that a click in the editor is taken to need to reach the extension. */
const CLICK_DELAY_MS = 5000;

/** Keeps the editor's own test views (explorer, gutter, peek and output) in step with the results. */
export class Explorer {
  /** The result last sent to the editor for each case. It remembers a case by its id, even after the case has gone. */
  private readonly published = new Map<string, string>();
  private readonly dimmed = new Set<string>();
  private holds = 0;
  private updatedAt = -Infinity;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly items: TestItems,
    private readonly results: Results,
  ) {}

  /** An update may have crossed the user's click, and would count as newer. A copy of the request is newer still. */
  startRun(request: vscode.TestRunRequest): vscode.TestRun {
    if (performance.now() - this.updatedAt > CLICK_DELAY_MS) return this.createRun(request);
    const { include, exclude, profile, continuous, preserveFocus } = request;
    return this.createRun(new vscode.TestRunRequest(include, exclude, profile, continuous, preserveFocus));
  }

  /** The editor's run begins with the click. An update made after that would count as newer, and hide its results. */
  async withoutUpdates(work: () => Promise<void>): Promise<void> {
    this.holds++;
    try {
      await work();
    } finally {
      this.holds--;
      this.update();
    }
  }

  publish(run: vscode.TestRun, item: vscode.TestItem, report: LatestReport | undefined): void {
    this.published.set(item.id, summaryOf(report));
    this.dimmed.delete(item.id);
    if (isShown(report)) publish(run, item, report);
    else run.skipped(item);
  }

  /** Publishes results that changed outside a run. */
  update(): void {
    if (this.holds > 0) return;
    const { items, results, published, dimmed } = this;
    const cases = items.skills.flatMap((skill) => items.casesUnder(skill));
    const changed = cases.filter(({ id }) => {
      const report = results.reportOf(id);
      return (published.get(id) ?? '') !== summaryOf(report) || (dimmed.has(id) && !report?.isOutOfDate);
    });
    if (changed.length > 0) this.republish(changed);
    const outOfDate = cases.filter(({ id }) => results.reportOf(id)?.isOutOfDate && !dimmed.has(id));
    for (const { id } of outOfDate) dimmed.add(id);
    if (outOfDate.length > 0) this.controller.invalidateTestResults(outOfDate);
  }

  /** The editor takes results only from a run, so this makes one. */
  private republish(changed: readonly vscode.TestItem[]): void {
    const request = new vscode.TestRunRequest(changed, undefined, undefined, false, true);
    this.updatedAt = performance.now();
    const run = this.createRun(request, vscode.l10n.t('Results restored or out of date'));
    for (const item of changed) this.publish(run, item, this.results.reportOf(item.id));
    run.end();
  }

  /** The editor is not to keep the run over a reload, as it could not tell which results still hold. */
  private createRun(request: vscode.TestRunRequest, name?: string): vscode.TestRun {
    return this.controller.createTestRun(request, name, false);
  }
}

/** The editor only dims an out-of-date result. That will do for a failure, but a dim pass is still green. */
function isShown(report: LatestReport | undefined): report is LatestReport {
  return report !== undefined && !(report.isOutOfDate && report.status === 'passed');
}

function summaryOf(report: LatestReport | undefined): string {
  return isShown(report) ? `${report.status} ${report.message}` : '';
}

function publish(run: vscode.TestRun, item: vscode.TestItem, report: CaseReport): void {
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

function outputOf({ case: { name }, status, doubt, message, parts }: CaseReport): string {
  const details = [
    ...(message ? message.split(/\r?\n/) : []),
    ...parts.map((part) => `${part.status ? MARKS[part.status] : '→'} ${part.name}: ${part.note}`),
  ];
  // The output is a terminal, which would obey a script's or a model's control codes.
  return [`${MARKS[stateOf({ status, doubt })]} ${name}`, ...details.map((line) => `    ${line}`)]
    .map((line) => `${stripVTControlCharacters(line).replace(/\p{Cc}/gu, ' ')}\r\n`)
    .join('');
}
