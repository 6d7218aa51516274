import { checkCodeActions, SAVE_COMMAND, saveFiles } from '../apply-edit';
import { registerCommand, type Feature } from '../feature';
import { leaveOutBuiltIns } from './built-ins';
import { newSkill, type Draft } from './new-skill';
import { guardRenames } from './rename';
import { suggestKeysInMarkdown } from './suggest';

export const activateEditing: Feature = (services) => {
  leaveOutBuiltIns(services.server.middleware);
  checkCodeActions(services.server.middleware);
  services.context.subscriptions.push(suggestKeysInMarkdown(), guardRenames(services.server.middleware));
  registerCommand(services, SAVE_COMMAND, saveFiles);
  registerCommand(services, 'skilldesk.newSkill', (draft?: Draft) => newSkill(services, draft));
};
