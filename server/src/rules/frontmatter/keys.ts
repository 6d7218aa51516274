import { derived } from '../../base/derived';
import { FRONTMATTER_KEYS, MANIFEST_KEYS, type SkillKey } from '../../hosts/keys';
import { entriesOf, entryOf, type DataDocument, type Entry } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import { bare, closestTo } from '../../formats/closest';
import { isForOwnAgentOnly } from '../consequence';
import { cutIn } from './yaml-cuts-text';
import type { Context } from '../rule';

/** A skill's frontmatter or manifest, and the keys that are known there. */
export interface KeyedDocument {
  readonly document: DataDocument;
  readonly known: ReadonlyMap<string, SkillKey>;
}

const MIN_TYPO_LENGTH = 7;
const OTHER_WORDS = new Map([
  ['desc', 'description'],
  ['描述', 'description'],
  ['名称', 'name'],
  ['skillname', 'name'],
]);

export function keyedDocuments({ markdown, manifest }: Skill): KeyedDocument[] {
  return [
    ...(markdown?.frontmatter ? [{ document: markdown.frontmatter, known: FRONTMATTER_KEYS }] : []),
    ...(manifest?.faults.length === 0 ? [{ document: manifest, known: MANIFEST_KEYS }] : []),
  ];
}

// A collection repeats the same few keys of its own in every skill.
const keyMeantBy = derived((known: KeyedDocument['known'], key: string) =>
  known.get(OTHER_WORDS.get(bare(key)) ?? closestTo(key, known.keys()) ?? ''),
);

/** Each unknown key that looks like a typo for a known key that is absent. */
export function* misspeltKeys({ document, known }: KeyedDocument): Generator<[Entry, SkillKey]> {
  for (const entry of entriesOf(document.root)) {
    if (known.has(entry.key)) continue;
    const meant = keyMeantBy(known, entry.key);
    if (!meant || entryOf(document.root, meant.name)) continue;
    const written = bare(entry.key);
    // `mode`, `agents` and `example` are words of their own, which a team may well use as keys.
    const isWordOfItsOwn =
      !/[-_]/.test(meant.name) &&
      (meant.name.length < MIN_TYPO_LENGTH ||
        [`${meant.name}s`, meant.name.slice(0, -1)].includes(written) ||
        written[0] !== meant.name[0] ||
        written === 'content');
    if (meant.isRequired || written === bare(meant.name) || !isWordOfItsOwn) yield [entry, meant];
  }
}

/** Whether the hosts find no value for the key, and no other rule reports why. */
export function isMissing(context: Context, key: string): boolean {
  const { skill } = context;
  const frontmatter = skill.markdown?.frontmatter;
  const isOwn = isForOwnAgentOnly(context);
  const entry = isOwn ? skill.fields.get(key) : entryOf(frontmatter?.root, key);
  if (!isBlank(entry) || (!isOwn && !frontmatter) || isAbsenceExplained(skill, key)) return false;
  return !(key === 'description' && entry && cutIn(skill.source, entry));
}

function isAbsenceExplained(skill: Skill, key: string): boolean {
  const frontmatter = skill.markdown?.frontmatter;
  if (skill.manifest ? skill.manifest.faults.length > 0 : !frontmatter) return true;
  if (frontmatter && !frontmatter.closing) return true;
  const isSwallowed = frontmatter?.faults.some(
    ({ block, code }) => code === 'LIMIT' || skill.source.text.slice(block?.start, block?.end).includes(key),
  );
  return (
    isSwallowed ||
    keyedDocuments(skill).some((keyed) => [...misspeltKeys(keyed)].some(([, meant]) => meant.name === key))
  );
}

function isBlank(entry: Entry | undefined): boolean {
  return !entry || (entry.value.kind === 'scalar' && String(entry.value.value ?? '').trim() === '');
}
