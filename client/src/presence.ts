import * as vscode from 'vscode';
import { readSetting } from './settings';

const SKILL_FILES = '**/{SKILL.md,skill.md,Skill.md,skilldesk.yaml}';
const LOOSE_SKILLS = '**/.*/skills/*.md';
const MANIFESTS = '{**/manifest.json,**/skill.json,**/skills/*.json}';
const MAX_MANIFESTS_READ = 50;

/** A cheap search, so that a workspace without skills never starts a server. */
export async function hasSkills(): Promise<boolean> {
  if (readSetting('registry', 'includeUserSkills')) return true;
  if (vscode.workspace.textDocuments.some(isSkillDocument)) return true;
  const find = (pattern: string, most: number): Thenable<vscode.Uri[]> =>
    vscode.workspace.findFiles(pattern, '**/{node_modules,.venv}/**', most);
  for (const pattern of [SKILL_FILES, LOOSE_SKILLS]) if ((await find(pattern, 1)).length > 0) return true;
  const manifests = await find(MANIFESTS, MAX_MANIFESTS_READ + 1);
  // With too many to look at here, the server decides.
  if (manifests.length > MAX_MANIFESTS_READ) return true;
  return (await Promise.all(manifests.map(mayDescribeSkill))).includes(true);
}

/** Calls back on events after which `hasSkills` may have become true. */
export function onMayHaveSkills(listener: () => unknown): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(SKILL_FILES, false, true, true);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(listener),
    vscode.workspace.onDidChangeWorkspaceFolders(listener),
    vscode.workspace.onDidOpenTextDocument((document) => isSkillDocument(document) && listener()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('skilldesk.registry') && listener(),
    ),
  );
}

function isSkillDocument({ uri }: vscode.TextDocument): boolean {
  return uri.scheme === 'file' && uri.path.endsWith('/SKILL.md');
}

async function mayDescribeSkill(manifest: vscode.Uri): Promise<boolean> {
  const text = await vscode.workspace.fs.readFile(manifest).then(
    (bytes) => Buffer.from(bytes).toString().replaceAll('\0', ''),
    () => '',
  );
  return (
    /\b(id|parameters|params|usage|output_schema)\W?\s*:/.test(text) &&
    !/"(manifest_version|icons|start_url)"/.test(text)
  );
}
