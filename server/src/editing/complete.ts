import { entriesOf, nodeAt, type DataNode } from '../formats/node';
import { parseData } from '../formats/parse';
import { readFrontmatter } from '../skill/frontmatter';
import { applyEdits, spanContains, textAt } from '../base/source';
import { bodyOffers } from './body';
import { keyCard } from './cards';
import type { Cursor } from './cursor/cursor';
import { jsonCursor } from './cursor/json';
import { yamlCursor } from './cursor/yaml';
import { partAt, type DataPart, type EditedFile } from './file';
import { hasColon, keyInsertion, valueInsertion, type Insertion, type Spot } from './insertion';
import { ruleOffers } from './rule-comment';
import { bestMatches } from './search';
import { memberOf, shapeAt, type Member, type Suggestion, type Shape, type WordOffers } from './shapes/shape';

const MAX_ITEMS = 100;

export interface Completion extends Insertion {
  readonly label: string;
  readonly kind: 'key' | Suggestion['kind'];
  readonly detail?: string;
  /** Markdown. */
  readonly card?: string;
}

export interface Completions {
  /** Best first. */
  readonly items: readonly Completion[];
  /** There were too many, so further typing should ask again. */
  readonly isCut: boolean;
}

/** Only what is shown is worked out in full, as there may be thousands of skills. */
interface Candidate {
  readonly label: string;
  readonly typed: string;
  readonly finish: () => Completion;
}

export function complete(file: EditedFile, offset: number): Completions {
  const candidates = candidatesAt(file, offset);
  const isCut = candidates.length > MAX_ITEMS;
  const shown = isCut
    ? bestMatches(
        candidates,
        MAX_ITEMS,
        ({ label }) => label,
        ({ typed }) => typed,
      )
    : candidates;
  return { items: shown.map(({ finish }) => finish()), isCut };
}

function candidatesAt(file: EditedFile, offset: number): Candidate[] {
  const rules = ruleOffers(file.source, offset);
  if (rules) return textCandidates(file, rules, offset);
  const part = partAt(file, offset);
  return part ? dataCandidates(file, part, offset) : textCandidates(file, bodyOffers(file, offset), offset);
}

function textCandidates(file: EditedFile, { word, offers }: WordOffers, offset: number): Candidate[] {
  return offerCandidates(offers, file.source.text.slice(word.start, offset), ({ value, kept = 0 }) => ({
    span: { start: word.start + kept, end: word.end },
    text: String(value),
  }));
}

function dataCandidates(file: EditedFile, part: DataPart, offset: number): Candidate[] {
  const { source, format, span, faults } = part.document;
  if (faults.some(({ code }) => code === 'LIMIT')) return [];
  const cursor = (format === 'json' ? jsonCursor : yamlCursor)(source, span, offset);
  if (!cursor) return [];
  const spot: Spot = { ...cursor, source, format, offset };
  const root = treeAround(file, part, spot);
  const shape = shapeAt(part.shape(root), root, cursor.path);
  const node = nodeAt(root, ...cursor.path);

  // To YAML, `key:` with no space yet is one word.
  const key = cursor.mayBeKey && !cursor.quote ? /^(.+):$/.exec(typedAt(spot))?.[1] : undefined;
  if (key !== undefined && memberOf(shape, key)) {
    const value = {
      ...spot,
      mayBeKey: false,
      mayBeValue: true,
      word: { ...spot.word, start: offset },
      lead: ' ',
    };
    return candidatesFor(file, shape?.child?.(key, node), undefined, value);
  }
  // Where a list's next item would start, the item is offered with its dash.
  if (!cursor.isFlow && !cursor.mayBeValue && !shape?.members)
    return candidatesFor(file, shape?.child?.(0, undefined), undefined, {
      ...spot,
      mayBeValue: true,
      lead: '- ',
    });
  return candidatesFor(file, shape, node, spot);
}

function candidatesFor(
  file: EditedFile,
  shape: Shape | undefined,
  map: DataNode | undefined,
  spot: Spot,
): Candidate[] {
  const typed = typedAt(spot);
  const members = (spot.mayBeKey && shape?.members?.()) || [];
  const offers = (spot.mayBeValue && shape?.offers?.(typed)) || [];
  return [
    ...unused(members, map, spot).map((member) => keyCandidate(file, member, spot, typed)),
    ...offerCandidates(offers, typed, (offer) => valueInsertion(offer, spot)),
  ];
}

function typedAt({ source, word, offset }: Spot): string {
  return source.text.slice(word.start, offset);
}

/** The tree without the unfinished key, which would swallow or break the lines after it. */
function treeAround({ markdown }: EditedFile, { document }: DataPart, spot: Spot): DataNode | undefined {
  const { source, word, quote } = spot;
  const isClosed = source.text[word.end] === quote;
  const span = { start: word.start - quote.length, end: word.end + Number(isClosed) };
  const isBareKey = spot.mayBeKey && !hasColon(spot);
  if (span.start === span.end || (!isBareKey && (!quote || isClosed))) return document.root;
  const text = applyEdits(source.text, [{ span, text: ' '.repeat(textAt(source, span).length) }]);
  const repaired = { ...source, text };
  const isFrontmatter = document === markdown?.frontmatter;
  return (isFrontmatter ? readFrontmatter(repaired) : parseData(repaired, document.format, document.span))
    ?.root;
}

function unused(members: readonly Member[], map: DataNode | undefined, { word }: Cursor): Member[] {
  const others = entriesOf(map).filter(({ keySpan }) => !spanContains(keySpan, word.start));
  const used = new Set(others.map(({ key }) => key));
  return members.filter(({ name }) => !used.has(name));
}

function keyCandidate({ registry, skill }: EditedFile, member: Member, spot: Spot, typed: string): Candidate {
  const label = member.name;
  const finish = (): Completion => ({
    ...keyInsertion(member, spot),
    label,
    kind: 'key',
    card: keyCard(member, spot.format, skill && registry.targetsOf(skill)),
  });
  return { label, typed, finish };
}

function offerCandidates(
  offers: readonly Suggestion[],
  typed: string,
  insert: (offer: Suggestion) => Insertion,
): Candidate[] {
  return offers.map((offer) => {
    const label = String(offer.value);
    const finish = (): Completion => ({
      ...insert(offer),
      label,
      kind: offer.kind,
      detail: offer.detail,
      card: offer.card?.(),
    });
    return { label, typed: typed.slice(offer.kept), finish };
  });
}
