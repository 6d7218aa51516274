import * as vscode from 'vscode';
import { proposeSkill } from '../../../server/src/lsp/protocol';
import { chooseSkill, type SkillArgument } from '../choose-skill';
import { registerCommand, type Services, type Feature } from '../feature';
import { requireModel } from '../models/chosen';
import { draftTests, reviewDrafts } from '../drafts/draft-tests';
import type { Drafts } from '../drafts/messages';
import { withProgress } from '../prompts';
import { onRestore } from '../webview/panel';
import { ImprovementPanel, type KeptImprovement } from './improvement-panel';

export const activateTuning: Feature = (services) => {
  registerCommand(services, 'skilldesk.draftTests', async (argument: SkillArgument) => {
    const skill = await chooseSkill(services, argument);
    await requireModel();
    await draftTests(services, skill);
  });
  registerCommand(services, 'skilldesk.improveDescription', async (argument: SkillArgument) => {
    const skill = await chooseSkill(services, argument);
    await requireModel();
    await ImprovementPanel.open(services, [skill.uri]);
  });
  registerCommand(
    services,
    'skilldesk.sharpenOverlap',
    async (first: vscode.Uri | string, second: vscode.Uri | string) => {
      await requireModel();
      await ImprovementPanel.open(services, [first.toString(), second.toString()]);
    },
  );
  registerCommand(services, 'skilldesk.draftSkill', (...queries: string[]) => draftSkill(services, queries));
  onRestore<KeptImprovement>(services.context, 'tuning', (restored, kept) =>
    kept ? ImprovementPanel.restore(services, kept, restored) : restored.dispose(),
  );
  onRestore<Drafts>(services.context, 'drafts', (restored, drafts) =>
    drafts ? void reviewDrafts(services, drafts, restored) : restored.dispose(),
  );
};

/** For one request, or several of a kind. The first becomes the skill's test. */
async function draftSkill({ server }: Services, queries: readonly string[]): Promise<void> {
  await requireModel();
  const draft = await withProgress(vscode.l10n.t('Drafting a skill'), (token) =>
    server.request(proposeSkill, { query: queries.join('\n') }, token),
  );
  await vscode.commands.executeCommand('skilldesk.newSkill', { ...draft, query: queries[0] });
}
