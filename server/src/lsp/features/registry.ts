import { troublesOf } from '../../catalog/installations';
import type { Skill } from '../../skill/skill';
import { uriOf } from '../convert';
import { listSkills, rescan, type SkillSummary } from '../protocol';
import { tally } from '../publisher';
import type { Feature, Session } from '../session';

export const registry: Feature = {
  register(session) {
    session.answer(listSkills, () => session.registry.skills.map((skill) => summarize(session, skill)));
    session.answer(rescan, async () => {
      session.files.rescan();
      await session.files.scanned;
      return null;
    });
  },
};

function summarize({ registry, publisher }: Session, skill: Skill): SkillSummary {
  const { name, title, description, group, shape, enabled, isLoose } = skill;
  return {
    ...{ name, title, description, group, shape, enabled, isLoose },
    uri: uriOf(skill.file),
    folderUri: uriOf(skill.folder),
    version: skill.version?.text,
    scope: registry.rootOf(skill)?.scope ?? 'project',
    hosts: registry.targetsOf(skill),
    ...troublesOf(registry, skill),
    ...tally(publisher.findingsOf(skill)),
  };
}
