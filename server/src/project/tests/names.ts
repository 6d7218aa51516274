import { derived } from '../../base/derived';
import type { Skill } from '../../skill/skill';
import type { RowContext } from '../../skill/tests/inferred/rows';
import { derivedFrom } from '../derived';
import type { Registry } from '../registry';

export type SkillNamed = RowContext['skillNamed'];

const latest = derived<[Registry], { skills?: readonly Skill[]; skillNamed?: SkillNamed }>(() => ({}));

/** The same function until a skill's name changes, so that typing in a skill reads no other's tests again. */
export const skillNamedIn = derivedFrom('skills', (registry): SkillNamed => {
  const { skills } = registry;
  const known = latest(registry);
  const isSame =
    known.skills?.length === skills.length && known.skills.every((old, at) => isNamedAlike(old, skills[at]));
  known.skills = skills;
  if (isSame && known.skillNamed) return known.skillNamed;
  const names = new Map([
    ...skills.flatMap(({ name, folderName }) => [folderName, name].map((one) => [plain(one), name] as const)),
    ...skills.map(({ name }) => [name, name] as const),
  ]);
  const skillNamed: SkillNamed = (text) =>
    text.length > 200
      ? undefined
      : (names.get(text) ?? names.get(plain(text)) ?? names.get(plain(lastPartOf(text))));
  known.skillNamed = skillNamed;
  return skillNamed;
});

function isNamedAlike(a: Skill, b: Skill | undefined): boolean {
  return a === b || (a.name === b?.name && a.folderName === b.folderName);
}

function plain(name: string): string {
  return name.trim().toLowerCase().replaceAll('_', '-');
}

/** Of `plugin:name`, `/name`, `$name` or `skills/name/SKILL.md`. */
function lastPartOf(text: string): string {
  return /\s/.test(text) ? text : text.replace(/\/(SKILL\.md)?$/, '').replace(/^.*[:/$@]/, '');
}

const TEST_WORD =
  /^(tests?|evals?|evaluations?|trigger(s|ing)?|routing|activation|cases?|prompts|queries|scenarios|set|suite|skills?|should|not?|positives?|negatives?|train|validation|golden|\d+)$/;

/** Whether a file's or folder's name says only that it holds tests, and not whose. */
export function isGenericName(name: string): boolean {
  return wordsOf(name).every((word) => TEST_WORD.test(word));
}

/** The skill that a path such as `triggers/pdf.json`, `pdf/cases.csv` or `test_pdf-02.yaml` is named after. */
export function skillInPath(place: string, skillNamed: SkillNamed): string | undefined {
  for (const part of place.split('/').reverse()) {
    const words = wordsOf(part);
    if (isGenericName(part)) continue;
    const firstOwn = words.findIndex((word) => !TEST_WORD.test(word));
    for (let start = 0; start <= firstOwn; start++) {
      for (let end = words.length; end > firstOwn; end--) {
        const name = skillNamed(words.slice(start, end).join('-'));
        // One word may begin a longer name by chance.
        if (name && (end - start > 1 || TEST_WORD.test(words[end] ?? '0'))) return name;
      }
    }
  }
  return undefined;
}

function wordsOf(name: string): string[] {
  return name
    .replace(/\.(jsonl?|ndjson|ya?ml|[ct]sv)$/, '')
    .toLowerCase()
    .split(/[-_. ]+/)
    .filter(Boolean);
}
