import { placesForSkill } from '../../../editing/scaffold/places';
import { checkNewSkill, scaffold } from '../../../editing/scaffold/scaffold';
import { UserError } from '../../../base/faults';
import { pathOf, uriOf } from '../../convert';
import { checkNewSkillName, listSkillFolders, scaffoldSkill } from '../../protocol';
import type { Session } from '../../session';

export function answerNewSkill(session: Session): void {
  const { registry } = session;
  session.answer(listSkillFolders, () =>
    placesForSkill(registry).map(({ folder, skills }) => ({ uri: uriOf(folder), skills })),
  );
  session.answer(checkNewSkillName, (plan) => {
    try {
      checkNewSkill(registry, pathOf(plan.folderUri), plan);
      return null;
    } catch (error) {
      if (error instanceof UserError) return error.message;
      throw error;
    }
  });
  session.answer(scaffoldSkill, (plan) =>
    scaffold(registry, pathOf(plan.folderUri), plan).map(({ path, text }) => ({ uri: uriOf(path), text })),
  );
}
