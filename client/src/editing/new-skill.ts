import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import {
  checkNewSkillName,
  listSkillFolders,
  listSkills,
  scaffoldSkill,
  type NewSkill,
  type SkillPlan,
} from '../../../server/src/lsp/protocol';
import { type Services } from '../feature';
import { askForText, pick, pickMany } from '../prompts';

/** Answers that are filled in beforehand, for the user to confirm. */
export type Draft = Partial<Pick<SkillPlan, 'name' | 'description' | 'query'>>;

export async function newSkill(services: Services, draft: Draft | undefined): Promise<void> {
  if (!vscode.workspace.workspaceFolders?.length)
    throw new Error(vscode.l10n.t('No folder is open, so a skill has nowhere to go. Open a folder first.'));
  const files = await services.server.request(scaffoldSkill, await askForPlan(services, draft ?? {}));
  // Created whole, as an empty file that is filled in afterwards would flash with errors.
  const edit = new vscode.WorkspaceEdit();
  for (const { uri, text } of files) edit.createFile(vscode.Uri.parse(uri), { contents: Buffer.from(text) });
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error(
      vscode.l10n.t('The files of the skill could not be created. Check that the folder is writable.'),
    );
  if (files[0]) await vscode.window.showTextDocument(vscode.Uri.parse(files[0].uri), { preview: false });
}

async function askForPlan(services: Services, draft: Draft): Promise<NewSkill> {
  const { shape, script } = await askForShape();
  const folderUri = await askForFolder(services);
  const name = await askForText({
    title: title(),
    prompt: vscode.l10n.t('The name of the skill and of its folder.'),
    placeHolder: 'fill-pdf-form',
    value: draft.name,
    validateInput: (typed) =>
      services.server.request(checkNewSkillName, { folderUri, shape, name: typed.trim() }),
  });
  const description = await askForText({
    title: title(),
    prompt: vscode.l10n.t('What the skill does and when to use it. You can also write this later.'),
    placeHolder: vscode.l10n.t('Fills in PDF forms. Use when the user has a form to complete.'),
    value: draft.description,
  });
  const query = await askForText({
    title: title(),
    prompt: vscode.l10n.t(
      'A request that should reach the skill, as its first test. You can also write this later.',
    ),
    placeHolder: vscode.l10n.t('Complete this tax form for me'),
    value: draft.query,
  });
  const steps = shape === 'composite' ? await askForSteps(services) : undefined;
  return { folderUri, shape, script, name, description, query, steps };
}

async function askForShape(): Promise<Pick<SkillPlan, 'shape' | 'script'>> {
  const script = vscode.l10n.t('A script with a contract for its parameters');
  const items: (vscode.QuickPickItem & Pick<SkillPlan, 'shape' | 'script'>)[] = [
    {
      shape: 'instruction',
      label: vscode.l10n.t('Instruction skill'),
      detail: vscode.l10n.t('Steps for the agent to follow'),
    },
    {
      shape: 'executable',
      script: 'python',
      label: vscode.l10n.t('Executable skill in Python'),
      detail: script,
    },
    {
      shape: 'executable',
      script: 'node',
      label: vscode.l10n.t('Executable skill in Node.js'),
      detail: script,
    },
    {
      shape: 'composite',
      label: vscode.l10n.t('Composite skill'),
      detail: vscode.l10n.t('A workflow that calls other skills'),
    },
  ];
  return pick(items, { title: title(), placeHolder: vscode.l10n.t('What kind of skill?') });
}

async function askForFolder({ server }: Services): Promise<string> {
  const folders = await server.request(listSkillFolders, null);
  const [first, second] = folders;
  if (first && !second) return first.uri;
  const items = folders.map(({ uri, skills }) => ({
    uri,
    label: vscode.workspace.asRelativePath(vscode.Uri.parse(uri)),
    description: skills > 0 ? plural.skills(skills) : undefined,
  }));
  return (await pick(items, { title: title(), placeHolder: vscode.l10n.t('In which folder?') })).uri;
}

async function askForSteps({ server }: Services): Promise<string[]> {
  const items = (await server.request(listSkills, null))
    .filter(({ shape, scope }) => shape !== 'instruction' && scope === 'project')
    .map(({ name, description }) => ({ label: name, detail: description }));
  if (items.length === 0) return [];
  const placeHolder = vscode.l10n.t(
    'Which skills does it call? Pick none to have a first step created for you.',
  );
  const picked = await pickMany(items, { title: title(), placeHolder });
  return picked.map(({ label }) => label);
}

function title(): string {
  return vscode.l10n.t('New Skill');
}
