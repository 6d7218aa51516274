import { posix } from 'node:path';
import * as vscode from 'vscode';
import {
  listTestCases,
  listTestSuites,
  type CaseSummary,
  type TestSuite,
} from '../../../server/src/lsp/protocol';
import { lineStart } from '../open';
import type { Server } from '../server';

/** Skills, their test files and their cases, as the editor's test items. An item lives as long as its id. */
export class TestItems {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly suites = new Map<string, TestSuite>();
  /** By skill, for those whose cases were fetched: the stamp that they had then. */
  private readonly stamps = new Map<string, string>();
  private readonly summaries = new WeakMap<vscode.TestItem, CaseSummary>();
  private hasListed = false;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {}

  /** Lets a view wait for the first listing, so that it does not say there are no tests meanwhile. */
  async load(): Promise<void> {
    if (!this.hasListed && (await this.server.startIfNeeded())) await this.refresh();
  }

  get skills(): vscode.TestItem[] {
    return itemsIn(this.controller.items);
  }

  suiteOf(item: vscode.TestItem): TestSuite | undefined {
    return this.suites.get(item.id);
  }

  caseOf(item: vscode.TestItem): CaseSummary | undefined {
    return this.summaries.get(item);
  }

  find({ skillUri, fileUri, key }: CaseSummary): vscode.TestItem | undefined {
    return this.controller.items.get(skillUri)?.children.get(fileUri)?.children.get(key);
  }

  /** The cases fetched so far at or beneath an item. */
  casesUnder(item: vscode.TestItem): vscode.TestItem[] {
    return this.caseOf(item) ? [item] : itemsIn(item.children).flatMap((child) => this.casesUnder(child));
  }

  /** Fetches cases only for skills that were looked into before, or that have a test file open. */
  async refresh(): Promise<void> {
    const suites = await this.server.request(listTestSuites, null);
    this.hasListed = true;
    this.suites.clear();
    for (const suite of suites) this.suites.set(suite.skillUri, suite);
    for (const skillUri of this.stamps.keys()) if (!this.suites.has(skillUri)) this.stamps.delete(skillUri);
    const counts = new Map<string, number>();
    for (const { name } of suites) counts.set(name, (counts.get(name) ?? 0) + 1);
    keepOnly(
      this.controller.items,
      suites.map((suite) => this.placeSkill(suite, counts.get(suite.name) !== 1)),
    );
    await this.resolve([...this.stamps.keys(), ...this.skillsInEditors()]);
    this.changed.fire();
  }

  skillsInEditors(): string[] {
    const open = new Set(vscode.workspace.textDocuments.map(({ uri }) => uri.toString()));
    return [...this.suites.values()]
      .filter(({ fileUris }) => fileUris.some((uri) => open.has(uri)))
      .map(({ skillUri }) => skillUri);
  }

  /** Brings the cases of these skills up to date. */
  async resolve(skillUris: readonly string[]): Promise<void> {
    const stale = [...new Set(skillUris)]
      .flatMap((skillUri) => this.suites.get(skillUri) ?? [])
      .filter(({ skillUri, stamp }) => this.stamps.get(skillUri) !== stamp);
    if (stale.length === 0) return;
    const cases = await this.server.request(listTestCases, {
      skillUris: stale.map(({ skillUri }) => skillUri),
    });
    const current = new Set(cases.map((summary) => this.place(summary)));
    for (const { skillUri, stamp } of stale) {
      const skill = this.controller.items.get(skillUri);
      if (!skill) continue;
      this.stamps.set(skillUri, stamp);
      for (const item of this.casesUnder(skill)) if (!current.has(item)) remove(item);
    }
  }

  /** Adds or updates a case. Undefined when its skill has gone. */
  place(summary: CaseSummary): vscode.TestItem | undefined {
    const skill = this.controller.items.get(summary.skillUri);
    if (!skill) return undefined;
    const file = this.itemIn(skill.children, summary.fileUri, labelOfFile(summary), summary.fileUri);
    file.range ??= lineStart(0);
    const item = this.itemIn(file.children, summary.key, summary.name, summary.fileUri);
    item.description = summary.note;
    item.range = lineStart(summary.line);
    item.sortText = String(summary.line).padStart(7, '0');
    item.error = summary.error;
    this.summaries.set(item, summary);
    return item;
  }

  private placeSkill({ skillUri, name }: TestSuite, sharesName: boolean): vscode.TestItem {
    const item = this.itemIn(this.controller.items, skillUri, name, skillUri);
    item.canResolveChildren = true;
    item.description = sharesName
      ? posix.dirname(vscode.workspace.asRelativePath(vscode.Uri.parse(skillUri)))
      : undefined;
    return item;
  }

  private itemIn(
    siblings: vscode.TestItemCollection,
    id: string,
    label: string,
    uri: string,
  ): vscode.TestItem {
    const item = siblings.get(id) ?? this.controller.createTestItem(id, label, vscode.Uri.parse(uri));
    item.label = withoutIcons(label);
    if (!siblings.get(id)) siblings.add(item);
    return item;
  }
}

export function itemsIn(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(collection, ([, item]) => item);
}

/** The item itself, its file and its skill. */
export function selfAndParents(item: vscode.TestItem): vscode.TestItem[] {
  return item.parent ? [item, ...selfAndParents(item.parent)] : [item];
}

function keepOnly(collection: vscode.TestItemCollection, items: readonly vscode.TestItem[]): void {
  const kept = new Set(items);
  for (const item of itemsIn(collection)) if (!kept.has(item)) collection.delete(item.id);
}

function remove({ id, parent: file }: vscode.TestItem): void {
  file?.children.delete(id);
  if (file?.children.size === 0) file.parent?.children.delete(file.id);
}

function labelOfFile({ skillUri, fileUri }: CaseSummary): string {
  return posix.relative(posix.dirname(vscode.Uri.parse(skillUri).path), vscode.Uri.parse(fileUri).path);
}

/** The editor would draw the `$(date)` in a query as an icon. */
function withoutIcons(label: string): string {
  return label.replaceAll('$(', '$\u200B(');
}
