import * as vscode from 'vscode';
import { pick } from '../prompts';
import type { TestItems } from './items';

/** For a click on a row that was being redrawn, which the editor passes on without saying which row it was. */
export async function chooseRow(items: TestItems): Promise<vscode.TestItem> {
  await items.load();
  const choices = items.skills.flatMap((skill) => [
    { item: skill, label: skill.label, description: skill.description },
    ...items.casesUnder(skill).map((item) => ({ item, label: item.label, description: skill.label })),
  ]);
  const placeHolder = vscode.l10n.t('Choose the skill or case to run');
  return (await pick(choices, { placeHolder, matchOnDescription: true })).item;
}
