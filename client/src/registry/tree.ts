import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { SkillSummary } from '../../../server/src/lsp/protocol';
import { openCommand } from '../open';
import { readSetting } from '../settings';
import { arrange, type FileRow, type Row } from './rows';
import { problemsOf, skillItem, skillTooltip } from './skill-item';

const HIDDEN_FILES = /^(\.git|\.venv|\.DS_Store|\.pytest_cache|__pycache__|node_modules)$/;
const MAX_SKILLS_UNFOLDED = 60;

type Entry = [name: string, type: vscode.FileType];

export class RegistryTree implements vscode.TreeDataProvider<Row> {
  readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private skills: readonly SkillSummary[] | undefined;
  /** The names that were drawn, by the URI of their folder. */
  private readonly drawn = new Map<string, string>();

  constructor(
    private readonly loadSkills: () => Promise<readonly SkillSummary[]>,
    private readonly testResultsOf: (skill: SkillSummary) => string | undefined,
  ) {}

  /** Redraws only for a change, since a redraw closes hovers and is slow with a thousand rows. */
  async reload(): Promise<void> {
    const before = this.skills;
    this.skills = await this.loadSkills();
    if (!isDeepStrictEqual(before, this.skills)) this.changed.fire();
  }

  /** Redraws if a folder holds other files than were drawn. */
  async followFiles(): Promise<void> {
    for (const [folderUri, names] of this.drawn) {
      if (namesOf(await entriesIn(folderUri)) === names) continue;
      this.drawn.clear();
      return this.changed.fire();
    }
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row?.kind === 'branch') return row.children;
    if (row) return this.filesIn(row, row.kind === 'skill' ? row.skill.folderUri : row.uri);
    const skills = this.skills ?? (await this.loadSkills());
    this.skills ??= skills;
    const byGroup = readSetting('registry', 'arrangeBy') === 'group';
    return arrange(this.skills, byGroup ? ({ group }) => (group ? [group] : []) : foldersAbove);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(this.itemOf(row), { id: row.id });
  }

  resolveTreeItem(item: vscode.TreeItem, row: Row): vscode.TreeItem {
    if (row.kind === 'skill') item.tooltip = skillTooltip(row.skill);
    return item;
  }

  private async filesIn(parent: Row, folderUri: string): Promise<FileRow[]> {
    const entries = await entriesIn(folderUri);
    this.drawn.set(folderUri, namesOf(entries));
    return entries.map(([name, type]) => ({
      kind: type & vscode.FileType.Directory ? 'folder' : 'file',
      id: `${parent.id}\0${name}`,
      uri: vscode.Uri.joinPath(vscode.Uri.parse(folderUri), name).toString(),
    }));
  }

  private itemOf(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    switch (row.kind) {
      case 'skill':
        return skillItem(row.skill, this.testResultsOf(row.skill));
      case 'branch': {
        const item = new vscode.TreeItem(
          row.label,
          (this.skills?.length ?? 0) > MAX_SKILLS_UNFOLDED ? Collapsed : Expanded,
        );
        const problems = problemsOf(row.skills);
        const description = [row.skills.length, problems].filter(Boolean).join(' · ');
        return Object.assign(item, { description });
      }
      case 'folder':
        return new vscode.TreeItem(vscode.Uri.parse(row.uri), Collapsed);
      case 'file':
        return Object.assign(new vscode.TreeItem(vscode.Uri.parse(row.uri)), {
          command: openCommand(row.uri),
        });
    }
  }
}

/** With one workspace folder, its name is not among them. */
function foldersAbove(skill: SkillSummary): string[] {
  const parent = vscode.Uri.joinPath(vscode.Uri.parse(skill.isLoose ? skill.uri : skill.folderUri), '..');
  const workspace = vscode.workspace.getWorkspaceFolder(parent);
  if (!workspace) return [parent.fsPath.replace(vscode.Uri.file(homedir()).fsPath, '~')];
  const inside = parent.path.slice(workspace.uri.path.length).split('/').filter(Boolean);
  return vscode.workspace.workspaceFolders?.length === 1 ? inside : [workspace.name, ...inside];
}

async function entriesIn(folderUri: string): Promise<Entry[]> {
  // The folder may have gone since the row was drawn; the next refresh removes the row.
  const entries = await vscode.workspace.fs
    .readDirectory(vscode.Uri.parse(folderUri))
    .then(undefined, (): Entry[] => []);
  return entries
    .filter(([name]) => !HIDDEN_FILES.test(name))
    .sort(([a], [b]) => Number(b === 'SKILL.md') - Number(a === 'SKILL.md') || a.localeCompare(b));
}

function namesOf(entries: readonly Entry[]): string {
  return entries.join('/');
}
