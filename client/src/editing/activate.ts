import { checkCodeActions } from '../apply-edit';
import { registerCommand, type Feature } from '../feature';
import { leaveOutBuiltIns } from './built-ins';
import { newSkill, type Draft } from './new-skill';
import { suggestKeysInMarkdown } from './suggest';

export const activateEditing: Feature = (desk) => {
  leaveOutBuiltIns(desk.server.middleware);
  checkCodeActions(desk.server.middleware);
  desk.context.subscriptions.push(suggestKeysInMarkdown());
  registerCommand(desk, 'skilldesk.newSkill', (draft?: Draft) => newSkill(desk, draft));
};
