import * as l10n from '@vscode/l10n';
import { contestedSpan } from '../../matching/overlap/contested-span';
import { overlapsOf, type Rival } from '../../matching/rivals';
import { areCopies } from '../../project/mirrors';
import type { Registry } from '../../project/registry';
import { narrow } from '../../skill/mention';
import { locateField, type Skill } from '../../skill/skill';
import { textAt, type Location } from '../../base/source';
import { skillWith } from '../example';
import { sentences, shortList } from '../consequence';
import type { Context, Problem, Rule } from '../rule';
import { BLANK, overlapFixes } from './overlap-fixes';
import { areCrossReferenced, isUmbrellaPair } from './umbrella';

const MAX_WORDS_SHOWN = 4;
const MAX_RIVALS_LINKED = 20;
const MANY_SKILLS = 10;
/** Among many skills, a warning takes this much similarity if no request can be quoted, or if the two are of one family. */
const MIN_SCORE_UNQUOTED = 0.6;
const MIN_SCORE_IN_FAMILY = 0.5;
const MIN_PRODUCT_LENGTH = 3;
const CONVERSES = new Map([
  ['from', 'to'],
  ['to', 'from'],
  ['import', 'export'],
  ['export', 'import'],
]);

const PACKING =
  'description: Writes a packing list for a trip. Use when the user asks what to pack for a trip.';
const suitcase = (description: string): ReturnType<typeof skillWith> => ({
  ...skillWith(['name: pack-list', PACKING]),
  ...skillWith(['name: suitcase', `description: ${description}`], '', 'suitcase'),
});

export const descriptionOverlap: Rule = {
  id: 'description-overlap',
  severity: 'warning',
  summary: 'One request would fit this skill and another equally well.',
  explanation: `The model then picks either, and which one changes with the wording and the order of the listing. Merge the
two, or say in one description which requests belong to the other and name it. To keep both as they are, list the pair under
\`acceptedOverlaps\` in \`skilldesk.yaml\`.

Shared boilerplate, members of a family with different subjects, mirrors of one skill, an umbrella skill and the specialists that it names, and skills that no host lists together
are not reported. The same description is, under any names and however many skills have it. A pair whose words leave it in doubt, in which one skill names the other, whose names are the same or differ only in direction, or that only an embedding model finds, is info. Among ten or more skills, so is a pair that is only fairly alike, unless their names start differently and a request fits both without naming the product that one is named after. \`check\` warns of a pair once, and gives its second skill info. See [how to separate them](../routing.md#separate-overlapping-skills).`,
  examples: [
    {
      bad: suitcase('Lists what to pack for a trip. Use when the user wants a packing list.'),
      good: suitcase(
        'Checks a suitcase against airline size limits. Use before a flight. Not for packing lists (use pack-list).',
      ),
    },
  ],
  *checkAmongOthers(context) {
    const { skill, registry, overlapInputs } = context;
    if (skill.description.includes(BLANK)) yield* unfinishedBoundary(skill);
    const [nearest, ...others] = overlapsOf(registry, skill, overlapInputs)
      .filter(
        (rival) => !areCopies(registry, skill, rival.skill) && !isUmbrellaPair(registry, skill, rival.skill),
      )
      .map((rival) =>
        areCrossReferenced(skill, rival.skill) ||
        areVariants(skill, rival.skill) ||
        areConverses(skill, rival.skill) ||
        mayBeChance(registry, skill, rival)
          ? doubted(rival)
          : rival,
      )
      .sort(firmFirst);
    if (nearest) yield overlapWith(context, nearest, others);
  },
};

/** Editions of one skill, such as a preview. Where their names clash, `duplicate-name` says so. */
function areVariants(a: Skill, b: Skill): boolean {
  return a.name === b.name && a.description !== b.description;
}

/** Among many skills, some pairs are alike by their subject alone. */
function mayBeChance({ skills }: Registry, { name }: Skill, rival: Rival): boolean {
  const { score, isDuplicate, isDoubtful } = rival;
  if (isDuplicate || isDoubtful || score >= MIN_SCORE_UNQUOTED || skills.length < MANY_SKILLS) return false;
  const { sharedRequest: request, skill: other } = rival;
  const isFamily = name.split('-', 1)[0] === other.name.split('-', 1)[0];
  if (!request || (isFamily && score < MIN_SCORE_IN_FAMILY)) return true;
  return namesProductOf(request, name, skills) !== namesProductOf(request, other.name, skills);
}

/** "Write tests for Laravel" goes to `laravel-expert`, though `php-expert` claims it too. A product in several names decides nothing. */
function namesProductOf(request: string, name: string, skills: readonly Skill[]): boolean {
  const [subject = ''] = name.split('-', 1);
  const products = request.match(/(?<= )[A-Z][a-z][\w.]*/g) ?? [];
  return (
    subject.length >= MIN_PRODUCT_LENGTH &&
    products.some((product) => product.toLowerCase().replaceAll('.', '').startsWith(subject)) &&
    !skills.some((skill) => skill.name !== name && skill.name.includes(subject))
  );
}

/** `import-from-csv` and `export-to-csv` share every word but the direction. */
function areConverses(a: Skill, b: Skill): boolean {
  const reversed = a.name.replace(/[a-z]+/g, (word) => CONVERSES.get(word) ?? word);
  return a.name !== b.name && a.description !== b.description && reversed === b.name;
}

function doubted(rival: Rival): Rival {
  return { ...rival, isDoubtful: true };
}

function firmFirst(a: Rival, b: Rival): number {
  return Number(a.isDoubtful ?? false) - Number(b.isDoubtful ?? false);
}

function overlapWith({ skill, registry }: Context, nearest: Rival, others: readonly Rival[]): Problem {
  const rivals = [nearest, ...others].slice(0, MAX_RIVALS_LINKED).map((rival) => rival.skill);
  const request = nearest.sharedRequest;
  const words = nearest.contestedWords;
  const otherNames = new Set(others.map((rival) => rival.skill.name));
  otherNames.delete(nearest.skill.name);
  return {
    ...placeOf(skill, words),
    severity: nearest.isDoubtful ? 'info' : undefined,
    message: sentences(
      describeContest(nearest.skill.name, request, words),
      otherNames.size > 0 ? l10n.t('It also overlaps {0}.', quoted([...otherNames])) : '',
      l10n.t('Say in one of the descriptions which requests belong to the other skill, or merge the skills.'),
    ),
    causes: [[skill.description, nearest.skill.description].sort().join('\n')],
    related: rivals.map((rival) => ({
      ...locateField(rival, 'description'),
      message: l10n.t('The description of "{0}"', rival.name),
    })),
    fixes: () => overlapFixes(registry, skill, rivals, request ?? words.slice(0, MAX_WORDS_SHOWN).join(' ')),
  };
}

function describeContest(rival: string, request: string | undefined, words: readonly string[]): string {
  if (request)
    return l10n.t(
      'A request such as "{1}" fits "{0}" as well as this skill, so the model may pick either.',
      rival,
      request,
    );
  return words.length > 0
    ? l10n.t('This skill and "{0}" both claim {1}, so the model may pick either.', rival, quoted(words))
    : l10n.t('This skill and "{0}" claim the same requests, so the model may pick either.', rival);
}

function quoted(texts: readonly string[]): string {
  const marked = texts.map((text) => `"${text}"`);
  return shortList(marked, MAX_WORDS_SHOWN);
}

function placeOf(skill: Skill, words: readonly string[]): Location {
  const { source, span } = locateField(skill, skill.description ? 'description' : 'usage');
  const within = contestedSpan(textAt(source, span), words);
  return { source, span: within ? { start: span.start + within.start, end: span.start + within.end } : span };
}

/** Naming the rival silences the overlap, so the sentence that does so must not be left half written. */
function* unfinishedBoundary(skill: Skill): Generator<Problem> {
  if (!new RegExp(`(?:Not for|不适用于) ${BLANK}`).test(skill.description)) return;
  const { source, span } = locateField(skill, 'description');
  yield {
    source,
    span: narrow(source, span, BLANK),
    message: l10n.t(
      'This sentence is unfinished, so it does not tell the skills apart. Say which requests belong to the other skill.',
    ),
  };
}
