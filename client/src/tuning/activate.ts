import * as vscode from 'vscode';
import { proposeSkill } from '../../../server/src/lsp/protocol';
import { chooseSkill, type SkillArgument } from '../choose-skill';
import { registerCommand, type Desk, type Feature } from '../feature';
import { ensureModel } from '../models/ensure';
import { whileShowing } from '../progress';
import { draftTests } from './draft-tests';
import { ImprovementPanel } from './improvement-panel';

export const activateTuning: Feature = (desk) => {
  registerCommand(desk, 'skilldesk.draftTests', async (argument: SkillArgument) => {
    const skill = await chooseSkill(desk, argument);
    if (skill && (await ensureModel())) await draftTests(desk, skill);
  });
  registerCommand(desk, 'skilldesk.improveDescription', async (argument: SkillArgument) => {
    const skill = await chooseSkill(desk, argument);
    if (skill && (await ensureModel())) await ImprovementPanel.open(desk, [skill.uri]);
  });
  registerCommand(
    desk,
    'skilldesk.sharpenOverlap',
    async (first: vscode.Uri | string, second: vscode.Uri | string) => {
      if (await ensureModel()) await ImprovementPanel.open(desk, [first.toString(), second.toString()]);
    },
  );
  registerCommand(desk, 'skilldesk.draftSkill', (query: string) => draftSkill(desk, query));
};

async function draftSkill({ server }: Desk, query: string): Promise<void> {
  if (!(await ensureModel())) return;
  const draft = await whileShowing(vscode.l10n.t('Drafting a skill'), (token) =>
    server.request(proposeSkill, { query }, token),
  );
  await vscode.commands.executeCommand('skilldesk.newSkill', { ...draft, query });
}
