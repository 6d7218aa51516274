import * as vscode from 'vscode';
import { listSkills, type SkillSummary } from '../../server/src/lsp/protocol';
import type { Services } from './feature';
import { pick } from './prompts';

/** What a command about one skill may be called with: a file of the skill, or its row in the tree. */
export type SkillArgument = vscode.Uri | string | { readonly skill: SkillSummary } | undefined;

/** The skill that was passed, or else the one being edited, or else the user's pick. */
export async function chooseSkill({ server }: Services, argument: SkillArgument): Promise<SkillSummary> {
  if (typeof argument === 'object' && 'skill' in argument) return argument.skill;
  const skills = await server.request(listSkills, null);
  const uri = (argument ?? vscode.window.activeTextEditor?.document.uri)?.toString();
  const owner = uri === undefined ? undefined : ownerOf(skills, uri);
  if (owner) return owner;
  const items = skills
    .filter((skill) => skill.scope === 'project')
    .map((skill) => ({ label: skill.name, detail: skill.description, skill }));
  if (items.length === 0)
    throw new Error(
      vscode.l10n.t('There are no skills in this workspace. Create one with "Skilldesk: New Skill".'),
    );
  return (await pick(items, { placeHolder: vscode.l10n.t('Choose a skill'), matchOnDetail: true })).skill;
}

function ownerOf(skills: readonly SkillSummary[], uri: string): SkillSummary | undefined {
  const holders = skills.filter(
    (skill) => skill.uri === uri || (!skill.isLoose && uri.startsWith(`${skill.folderUri}/`)),
  );
  return holders.sort((a, b) => b.folderUri.length - a.folderUri.length)[0];
}
