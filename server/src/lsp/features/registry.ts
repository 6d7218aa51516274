import { describeCommands, describeSkills, type SkillInfo } from '../../api/skills';
import { describeUses } from '../../api/usage/view';
import { uriOf, withUri } from '../convert';
import { listCommands, listSkills, rescan, type SkillSummary } from '../protocol';
import { tally } from '../publisher';
import type { Session } from '../session';

export function registerRegistry(session: Session): void {
  const usesOf = (name: string): SkillSummary['uses'] => {
    const uses = session.usage.uses.get(name);
    return uses && { count: uses.chosen + uses.typed, text: describeUses(uses) };
  };
  const summaryOf = ({ folder, ...skill }: SkillInfo): SkillSummary => ({
    ...withUri(skill),
    folderUri: uriOf(folder),
    uses: usesOf(skill.name),
    ...tally(
      session.publisher.findingsOf(skill.kind === 'skill' ? skill.file : `${skill.kind}:${skill.file}`),
    ),
  });
  session.answer(listSkills, () => describeSkills(session.project).map(summaryOf));
  session.answer(listCommands, () => describeCommands(session.project).map(summaryOf));
  session.answer(rescan, () => {
    session.files.rescan();
    return session.files.scanned;
  });
}
