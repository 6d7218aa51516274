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
  const parts = place.split('/').reverse();
  // In such a folder a file is named after its case, which may mention another skill.
  const keeper = parts
    .slice(1)
    .map((part) => skillOfTestFolder(part, skillNamed))
    .find(Boolean);
  if (keeper) return keeper;
  for (const part of parts) {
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

const TESTS_OF =
  /^(?:(.+?)[-_.](?:skill[-_])?(?:tests?|evals?|evaluations?|(?:test|eval)[-_]?cases|triggers)|(?:tests?|evals?)[-_.](.+))$/i;

/** The skill whose tests a folder such as `pdf-evals` or `test_pdf` keeps. */
export function skillOfTestFolder(name: string, skillNamed: SkillNamed): string | undefined {
  const [, before, after] = TESTS_OF.exec(name) ?? [];
  const written = before ?? after;
  return written === undefined ? undefined : skillNamed(written);
}

/** As `cr-triggers.json` for code-review. Two letters fit by chance, unless other skills are called `cr-…` too. */
export function skillByInitials(fileName: string, names: readonly string[]): string | undefined {
  const [word = '', ...more] = wordsOf(fileName).filter((each) => !TEST_WORD.test(each));
  const isTelling =
    word.length > 2 || (word.length === 2 && names.some((name) => name.startsWith(`${word}-`)));
  if (more.length > 0 || !isTelling) return undefined;
  const fitting = new Set(
    names.filter(
      (name) =>
        wordsOf(name)
          .map(([initial]) => initial)
          .join('') === word,
    ),
  );
  return fitting.size === 1 ? [...fitting][0] : undefined;
}

function wordsOf(name: string): string[] {
  return name
    .replace(/\.(jsonl?|ndjson|ya?ml|[ct]sv)$/, '')
    .toLowerCase()
    .split(/[-_. ]+/)
    .filter(Boolean);
}
