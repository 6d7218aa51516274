import { checkCodeActions } from '../apply-edit';
import { registerCommand, type Feature } from '../feature';
import { leaveOutBuiltIns } from './built-ins';
import { newSkill, type Draft } from './new-skill';
import { suggestKeysInMarkdown } from './suggest';

export const activateEditing: Feature = (services) => {
  leaveOutBuiltIns(services.server.middleware);
  checkCodeActions(services.server.middleware);
  services.context.subscriptions.push(suggestKeysInMarkdown());
  registerCommand(services, 'skilldesk.newSkill', (draft?: Draft) => newSkill(services, draft));
};
