import { likeliestMeant } from '../../project/likeliest-meant';
import { derivedFrom } from '../../project/derived';
import type { Skill } from '../../skill/skill';
import { resolveWithin } from '../../base/confined';
import { parentOf } from '../../base/paths';
import { skillCard } from '../cards';
import type { Suggestion, Definition, ShapeContext, Shape } from './shape';

const HIDDEN_ENTRY = /^(\.|node_modules$|__pycache__$)/;

/** The skill that a name means in this file. */
export function skillNamed(
  { registry, skill, source }: ShapeContext,
  name: string | undefined,
): Skill | undefined {
  if (name === undefined) return undefined;
  if (skill) return registry.resolve(name, skill);
  return likeliestMeant(registry.named(name), parentOf(source.path))[0];
}

/** Every skill but the one that the file belongs to. */
export function skillSuggestions({ registry, skill }: ShapeContext): Suggestion[] {
  return allSkillSuggestions(registry).filter(({ value }) => value !== skill?.name);
}

const allSkillSuggestions = derivedFrom('skills', (registry): Suggestion[] =>
  registry.skills
    .filter((skill) => registry.named(skill.name)[0] === skill)
    .map((skill) => ({ value: skill.name, kind: 'skill', card: () => skillCard(registry, skill) })),
);

/** A path from `folder` that stays inside `boundary`. */
export function pathShape(
  { registry: { workspace }, source }: ShapeContext,
  { folder, boundary }: Pick<Skill, 'folder' | 'boundary'>,
  fileName = /./,
): Shape {
  return {
    suggestions(typed) {
      const kept = typed.lastIndexOf('/') + 1;
      const parent = resolveWithin(workspace, boundary, folder, typed.slice(0, kept));
      return (parent === undefined ? [] : workspace.list(parent))
        .filter(
          ({ name, kind }) =>
            kind === 'folder' || (fileName.test(name) && `${parent}/${name}` !== source.path),
        )
        .filter(({ name }) => !HIDDEN_ENTRY.test(name) || typed[kept] === '.')
        .map(({ name, kind }) => ({ value: kind === 'folder' ? `${name}/` : name, kind, kept }));
    },
    definition(text): Definition | undefined {
      const path = resolveWithin(workspace, boundary, folder, text);
      const file = path !== undefined && workspace.kindOf(path) === 'file' && workspace.read(path);
      return file ? { location: { source: file, span: { start: 0, end: 0 } } } : undefined;
    },
  };
}
