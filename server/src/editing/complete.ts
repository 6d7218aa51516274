import { entriesOf, nodeAt, type DataNode } from '../formats/node';
import { parseData } from '../formats/parse';
import { readFrontmatter } from '../skill/frontmatter';
import { applyEdits, spanContains, textAt } from '../base/source';
import { bodySuggestions } from './body';
import { keyCard } from './cards';
import { jsonCursor } from './cursor/json';
import { yamlCursor } from './cursor/yaml';
import { partAt, type DataPart, type EditedFile } from './file';
import { hasColon, keyInsertion, valueInsertion, type Insertion, type CompletionPoint } from './insertion';
import { ruleSuggestions } from './rule-comment';
import { bestMatches } from './search';
import { memberOf, shapeAt, type Member, type Suggestion, type Shape } from './shapes/shape';

const MAX_ITEMS = 100;

export interface Completion extends Insertion {
  readonly label: string;
  readonly kind: 'key' | Suggestion['kind'];
  readonly detail?: string;
  /** Markdown. */
  readonly card?: string;
  /** There is more to choose from once it is accepted. Free text has nothing, and a list there would catch the Enter key. */
  readonly leadsToChoice: boolean;
}

interface Completions {
  /** Best first. */
  readonly items: readonly Completion[];
  /** The list was truncated, so the editor should ask again as the user types. */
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
  const shown = isCut ? bestMatches(candidates, MAX_ITEMS, ({ label, typed }) => [label, typed]) : candidates;
  return { items: shown.map(({ finish }) => finish()), isCut };
}

function candidatesAt(file: EditedFile, offset: number): Candidate[] {
  const rules = ruleSuggestions(file.source, offset);
  const part = partAt(file, offset);
  if (part && !rules) return dataCandidates(file, part, offset);
  const { word, suggestions } = rules ?? bodySuggestions(file, offset);
  return valueCandidates(suggestions, file.source.text.slice(word.start, offset), ({ value, kept = 0 }) => ({
    span: { start: word.start + kept, end: word.end },
    text: String(value),
  }));
}

function dataCandidates(file: EditedFile, part: DataPart, offset: number): Candidate[] {
  const { source, format, span, faults } = part.document;
  if (faults.some(({ code }) => code === 'LIMIT')) return [];
  const cursor = (format === 'json' ? jsonCursor : yamlCursor)(source, span, offset);
  if (!cursor) return [];
  const point: CompletionPoint = { ...cursor, source, format, offset };
  const root = treeAround(file, part, point);
  const shape = shapeAt(part.shape(root), root, cursor.path);
  const node = nodeAt(root, ...cursor.path);

  // To YAML, `key:` with no space yet is one word.
  const key = cursor.mayBeKey && !cursor.quote ? /^(.+):$/.exec(typedAt(point))?.[1] : undefined;
  if (key !== undefined && memberOf(shape, key)) {
    const word = { ...point.word, start: offset };
    const value = { ...point, mayBeKey: false, mayBeValue: true, word, lead: ' ' };
    return candidatesFor(file, shape?.child?.(key, node), value);
  }
  // Where a list's next item would start, the item is offered with its dash.
  if (!cursor.isFlow && !cursor.mayBeValue && !shape?.members)
    return candidatesFor(file, shape?.child?.(0, undefined), { ...point, mayBeValue: true, lead: '- ' });
  return candidatesFor(file, shape, point, node);
}

function candidatesFor(
  file: EditedFile,
  shape: Shape | undefined,
  point: CompletionPoint,
  map?: DataNode,
): Candidate[] {
  const typed = typedAt(point);
  const members = (point.mayBeKey && shape?.members?.()) || [];
  const others = entriesOf(map).filter(({ keySpan }) => !spanContains(keySpan, point.word.start));
  const used = new Set(others.map(({ key }) => key));
  const suggestions = (point.mayBeValue && shape?.suggestions?.(typed)) || [];
  return [
    ...members
      .filter(({ name }) => !used.has(name))
      .map((member) => keyCandidate(file, member, point, () => shape?.child?.(member.name, map))),
    ...valueCandidates(suggestions, typed, (suggestion) => valueInsertion(suggestion, point)),
  ];
}

function typedAt({ source, word, offset }: CompletionPoint): string {
  return source.text.slice(word.start, offset);
}

/** The tree without the unfinished key, which would swallow or break the lines after it. */
function treeAround(
  { markdown }: EditedFile,
  { document }: DataPart,
  point: CompletionPoint,
): DataNode | undefined {
  const { source, word, quote } = point;
  const isClosed = source.text[word.end] === quote;
  const span = { start: word.start - quote.length, end: word.end + Number(isClosed) };
  const isBareKey = point.mayBeKey && !hasColon(point);
  if (span.start === span.end || (!isBareKey && (!quote || isClosed))) return document.root;
  const text = applyEdits(source.text, [{ span, text: ' '.repeat(textAt(source, span).length) }]);
  const repaired = { ...source, text };
  const isFrontmatter = document === markdown?.frontmatter;
  return (isFrontmatter ? readFrontmatter(repaired) : parseData(repaired, document.format, document.span))
    ?.root;
}

function keyCandidate(
  { registry, skill }: EditedFile,
  member: Member,
  point: CompletionPoint,
  valueShape: () => Shape | undefined,
): Candidate {
  const label = member.name;
  const finish = (): Completion => ({
    ...keyInsertion(member, point),
    label,
    kind: 'key',
    leadsToChoice: offersChoice(
      member.types[0] === 'list' ? valueShape()?.child?.(0, undefined) : valueShape(),
      member,
    ),
    card: keyCard(member, point.format, skill && registry.targetsOf(skill)),
  });
  return { label, typed: typedAt(point), finish };
}

function offersChoice(value: Shape | undefined, { types: [type] }: Member): boolean {
  const keys = type === 'map' || type === 'list' ? value?.members?.() : undefined;
  return Boolean(keys?.length) || Boolean(value?.suggestions?.('').length);
}

function valueCandidates(
  suggestions: readonly Suggestion[],
  typed: string,
  insert: (suggestion: Suggestion) => Insertion,
): Candidate[] {
  return suggestions.map((suggestion) => {
    const label = String(suggestion.value);
    const finish = (): Completion => ({
      ...insert(suggestion),
      label,
      kind: suggestion.kind,
      leadsToChoice: suggestion.kind === 'folder',
      detail: suggestion.detail,
      card: suggestion.card?.(),
    });
    return { label, typed: typed.slice(suggestion.kept), finish };
  });
}
