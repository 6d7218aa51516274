import * as l10n from '@vscode/l10n';
import type { Skill } from '../skill';
import { lineAround } from '../../base/source';
import { TestFileBuilder, Unreadable, unreadableFile, type TestFile } from './file';
import type { PluginCase, TriggerCheck } from './plugin-case';
import { checkSyntax } from './values';

/**
 * The part of a plugin's case that is about this skill. `skills` are those that it could be about;
 * what names none of them goes to the first, so that no case is lost.
 */
export function readPluginEval(
  skill: Skill,
  skills: readonly Skill[],
  pluginCase: PluginCase,
): TestFile | undefined {
  const { name, source, document, prompt, triggers, criteria, others, inAgent, damage } = pluginCase;
  const namedBy = ({ words }: TriggerCheck): Skill[] =>
    skills.filter((candidate) => words.includes(candidate.name) || words.includes(candidate.folderName));
  const [tested, ...alsoTested] =
    skills.length === 1 ? skills : triggers.filter((check) => check.shouldTrigger).flatMap(namedBy);
  const isOwner = skill === (tested ?? skills[0]);
  const isAboutThisSkill = isOwner && tested !== undefined && alsoTested.length === 0;
  const own = triggers.filter((check) =>
    check.words.length === 0 ? isOwner : namedBy(check).includes(skill),
  );
  if (!isOwner && own.length === 0) return undefined;

  if (damage) return unreadableFile(skill, damage.source, damage.message);

  const file = new TestFileBuilder(skill, source);
  const span = lineAround(source, 0);
  file.attempt(() => {
    if (document) checkSyntax(document);
    if (!prompt)
      throw new Unreadable(span, l10n.t('This case has no "{0}", so it cannot run. Add one.', 'prompt'));
    if (triggers.length + criteria.length + others.length === 0)
      throw new Unreadable(span, l10n.t('This case has no "{0}", so it cannot run. Add one.', 'graders'));
    for (const { words, shouldTrigger } of own) {
      if (!shouldTrigger && words.length === 0)
        file.add(span, { kind: 'routing', name: prompt, query: prompt, expect: { kind: 'none' } });
      else if (!shouldTrigger || isAboutThisSkill) file.addTrigger(span, prompt, shouldTrigger);
    }
    const [wanted, ...alsoWanted] = triggers.filter((check) => check.shouldTrigger);
    // One pattern that names several skills is met by any of them.
    if (isOwner && wanted && alsoWanted.length === 0 && alsoTested.length > 0) {
      const expect = {
        kind: 'skill',
        name: skill.name,
        alternatives: alsoTested.map((other) => other.name),
      } as const;
      file.add(span, { kind: 'routing', name: prompt, query: prompt, expect });
    }
    const isUntested = !isAboutThisSkill && triggers.some((check) => check.shouldTrigger);
    if (!isOwner || (criteria.length + others.length === 0 && !isUntested)) return;
    const needs = isAboutThisSkill ? others.join(', ') || undefined : l10n.t('the whole plugin');
    const avoids = triggers.length > 0 && !wanted && { avoidsSkill: true };
    file.add(span, {
      kind: 'eval',
      name,
      prompt,
      expectations: criteria,
      files: [],
      needs,
      ...inAgent,
      ...avoids,
    });
  });
  return file.build();
}
