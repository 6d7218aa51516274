import { resolve } from 'node:path';
import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';
import { nameOf, toCorePath } from '../base/paths';
import { closestTo } from '../formats/closest';
import { likeliestMeant } from '../project/likeliest-meant';
import type { Project } from './project';
import type { Skill } from './types';

/** A skill's folder or file, rather than its name. */
export function isSkillPath(written: string): boolean {
  return /[\\/]|^\.\.?$|\.(md|json)$/i.test(written);
}

/** The one skill that a user means by a name or a path. */
export function skillMeant({ registry }: Project, written: string, cwd: string): Skill {
  if (isSkillPath(written)) {
    const owner = registry.ownerOf(toCorePath(resolve(cwd, written)));
    if (owner) return owner;
    throw new UserError(`"${written}" is not one skill. Give a skill's name or its folder.`);
  }
  const named = registry.named(written);
  const [skill, ...others] = likeliestMeant(
    named.length > 0 ? named : registry.skills.filter(({ folder }) => nameOf(folder) === written),
    toCorePath(cwd),
  );
  if (skill && others.length === 0) return skill;
  if (skill) {
    const folders = [skill, ...others].map(({ folder }) => folder).join(', ');
    throw new UserError(`Several skills are named "${written}". Give the folder of one: ${folders}`);
  }
  throw new UserError(describeUnknownSkill(written, registry.skills, 'Check the name, or give its folder.'));
}

/** `advice` is for a name that resembles none of the `known`. */
export function describeUnknownSkill(name: string, known: readonly Skill[], advice: string): string {
  const meant = closestTo(
    name,
    known.map((skill) => skill.name),
  );
  return meant
    ? l10n.t('There is no skill "{0}". Did you mean "{1}"?', name, meant)
    : l10n.t('There is no skill "{0}". {1}', name, advice);
}
