import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import type { CaseSummary } from '../../../server/src/lsp/protocol';
import { openCommand } from '../open';
import { describeOrigin, describeState, detailsOf, iconOf, type State } from './details';
import { itemsIn, selfAndParents, type TestItems } from './items';
import type { Results } from './results';
import { describeTally, stateOf, STATES, tallyOf } from './tallies';

/** A skill, file or case, or a ready-made detail of a result. */
type TestRow = vscode.TestItem | { readonly detail: vscode.TreeItem };

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** The Tests view: the items of the editor's own Test Explorer, with each result's details beneath it. */
export class TestsTree implements vscode.TreeDataProvider<TestRow> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  /** What the rows showed when they were last drawn. */
  private drawn = '';

  constructor(
    private readonly items: TestItems,
    private readonly results: Results,
  ) {}

  /** Only if something looks different: while a row is being redrawn, the editor cannot tell that it was clicked. */
  redraw(): void {
    const looks = this.items.skills.map((skill) => this.appearanceOf(skill)).join();
    if (looks !== this.drawn) this.changed.fire();
    this.drawn = looks;
  }

  async getChildren(row?: TestRow): Promise<TestRow[]> {
    if (!row) return this.items.load().then(() => inOrder(this.items.skills));
    if ('detail' in row) return [];
    const report = this.results.reportOf(row.id);
    if (report) return detailsOf(report).map((detail) => ({ detail }));
    await this.items.resolve([row.id]);
    return inOrder(itemsIn(row.children));
  }

  getTreeItem(row: TestRow): vscode.TreeItem {
    if ('detail' in row) return row.detail;
    const summary = this.items.caseOf(row);
    const { state, ...item } = summary ? this.caseRow(summary) : this.groupRow(row);
    return {
      ...item,
      id: JSON.stringify(selfAndParents(row).map(({ id }) => id)),
      label: row.label,
      iconPath: iconOf(state),
      contextValue: 'runnable',
      accessibilityInformation: { label: `${row.label}, ${describeState(state)}` },
    };
  }

  private appearanceOf(skill: vscode.TestItem): string {
    const { items, results } = this;
    const rows = items.casesUnder(skill).map(({ id }) => [results.activityOf(id), results.reportOf(id)]);
    return JSON.stringify([items.suiteOf(skill), skill.description, rows.filter((row) => row.some(Boolean))]);
  }

  private caseRow({
    key,
    name,
    note,
    error,
    fileUri,
    line,
  }: CaseSummary): vscode.TreeItem & { state: State } {
    const report = this.results.reportOf(key);
    const origin = report ? describeOrigin(report) : [];
    const description = (report?.isOutOfDate ? [...origin, note] : [note, ...origin]).join(' · ');
    return {
      state: this.results.activityOf(key) ?? (error ? 'errored' : report ? stateOf(report) : 'unset'),
      description: error ?? description,
      tooltip: [name, description, error ?? report?.message].filter(Boolean).join('\n'),
      collapsibleState: report && !error ? Collapsed : None,
      command: openCommand(fileUri, line),
    };
  }

  private groupRow(item: vscode.TestItem): vscode.TreeItem & { state: State } {
    const suite = this.items.suiteOf(item);
    const cases = this.items.casesUnder(item);
    const tally = tallyOf(cases.flatMap(({ id }) => this.results.reportOf(id) ?? []));
    const isBroken = suite ? suite.broken > 0 : cases.some(({ error }) => error);
    const worst = STATES.find((state) => tally[state] > 0 || (state === 'errored' && isBroken));
    // A case that has not run may well fail.
    const isPartial = worst === 'passed' && cases.some(({ id }) => !this.results.reportOf(id));
    const note = isBroken
      ? vscode.l10n.t('has unreadable cases')
      : (describeTally(tally) ?? plural.cases(suite?.cases ?? cases.length));
    return {
      state: cases.some(({ id }) => this.results.activityOf(id))
        ? 'running'
        : isPartial
          ? 'unset'
          : (worst ?? 'unset'),
      description: [note, item.description].filter(Boolean).join(' · '),
      tooltip: item.uri && vscode.workspace.asRelativePath(item.uri),
      collapsibleState: suite ? Collapsed : Expanded,
    };
  }
}

function inOrder(items: vscode.TestItem[]): vscode.TestItem[] {
  const collator = new Intl.Collator(undefined, { numeric: true });
  return items.sort((a, b) => collator.compare(a.sortText ?? a.label, b.sortText ?? b.label));
}
