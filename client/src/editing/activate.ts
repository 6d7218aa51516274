import { registerCommand, type Feature } from '../feature';
import { leaveOutBuiltIns } from './built-ins';
import { newSkill, type Draft } from './new-skill';

export const activateEditing: Feature = (desk) => {
  leaveOutBuiltIns(desk.server.middleware);
  registerCommand(desk, 'skilldesk.newSkill', (draft?: Draft) => newSkill(desk, draft));
};
