import * as l10n from '@vscode/l10n';
import { derived } from '../../base/derived';
import { clausesOf } from '../../matching/clauses';
import { derivedFrom } from '../../project/derived';
import type { Skill } from '../../skill/skill';
import { placeInDescription } from '../description/text';
import { forecastSkill, skillDescribed } from '../example';
import type { Rule } from '../rule';
import { skillNamesIn, unknownWord } from '../spelling';

const POINTER =
  /(?:\b(?:use|see|prefer|route to|defer to)|改用|请用|请使用|交给) ?(?:the )?[`/$]{0,2}([a-z][a-z\d]*(?:-[a-z\d]+)+)`?( skill\b| ?技能)?(?= instead| for | when |[.,;)。，；）]?(?:\s|$)(?![a-z])|[。，；）]|[,;] )/gi;
const described = (name: string): string =>
  `Writes a packing list. Use when the user asks what to pack. For the weather, use ${name}.`;

export const unknownBoundary: Rule = {
  id: 'unknown-boundary',
  severity: 'warning',
  summary: 'A description sends some requests to a skill that does not exist.',
  explanation: `"For X, use other-skill" turns the model away from this skill. After the other is renamed or removed, those
requests go nowhere. It is a warning if the text calls the name a skill, or the name resembles one in the project; any
other name may be a program or somebody else's skill, and gets info.`,
  examples: [
    {
      bad: { ...forecastSkill(), ...skillDescribed(described('get-forcast')) },
      good: { ...forecastSkill(), ...skillDescribed(described('get-forecast')) },
    },
  ],
  *checkAmongOthers({ skill, registry }) {
    for (const { name, isCalledSkill } of pointersOf(skill)) {
      const known = skillNamesIn(registry);
      // Beside a single skill only its siblings are read, so the name may well exist.
      if (known.has(name) || registry.rootOf(skill)?.isShallow || nearbyNames(registry).has(name)) continue;
      const start = skill.description.lastIndexOf(name);
      const problem = unknownWord(placeInDescription(skill, start, start + name.length), name, known, {
        wrong: l10n.t('No skill here is named "{0}", so requests that are sent to it go nowhere.', name),
        remedy: l10n.t('Correct the name, or remove the sentence.'),
      });
      const isAlike = problem.fixes ?? [...known].find((other) => other.endsWith(`-${name}`));
      yield { ...problem, severity: isCalledSkill || isAlike ? 'warning' : 'info' };
    }
  },
};

const pointersOf = derived(({ description }: Skill) => {
  if (!description.includes('-') || description.search(POINTER) < 0) return [];
  const matches = [...clausesOf(description).refusals.matchAll(POINTER)];
  const named = new Map(matches.map(([, name = '', noun]) => [name, noun !== undefined]));
  return [...named]
    .filter(([name]) => !/[A-Z]/.test(name))
    .map(([name, isCalledSkill]) => ({ name, isCalledSkill }));
});

/** The name may also be that of a plugin, or of an agent or a command near a skill. */
const nearbyNames = derivedFrom('layout', ({ skills, workspace }) => {
  const homes = new Set(skills.map(({ folder }) => folder.replace(/\/skills\/(?!.*\/skills\/).*/, '')));
  return new Set(
    [...homes].flatMap((home) => [
      home.slice(home.lastIndexOf('/') + 1),
      ...['agents', 'commands']
        .flatMap((kind) => workspace.list(`${home}/${kind}`))
        .map(({ name }) => name.replace(/\..*/, '')),
    ]),
  );
});
