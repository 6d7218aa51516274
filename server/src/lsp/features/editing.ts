import { foldersForNewSkill, newSkill, objectionToName } from '../../api/editing';
import { writeSafely } from '../../base/write';
import { pathOf, uriOf } from '../convert';
import { checkNewSkillName, listSkillFolders, scaffoldSkill, writeFile } from '../protocol';
import type { Session } from '../session';
import { answerCompletion } from './editing/completion';
import { answerNavigation } from './editing/navigation';
import { answerSymbols } from './editing/symbols';

export function registerEditing(session: Session): void {
  const { project } = session;
  answerCompletion(session);
  answerNavigation(session);
  answerSymbols(session);
  session.answer(listSkillFolders, () =>
    foldersForNewSkill(project).map(({ folder, skills }) => ({ uri: uriOf(folder), skills })),
  );
  session.answer(checkNewSkillName, (plan) => objectionToName(project, pathOf(plan.folderUri), plan) ?? null);
  session.answer(scaffoldSkill, (plan) =>
    newSkill(project, pathOf(plan.folderUri), plan).map(({ path, text }) => ({ uri: uriOf(path), text })),
  );
  session.answer(writeFile, ({ uri, text }) => writeSafely(pathOf(uri), text));
}
