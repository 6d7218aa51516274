import { derived } from '../../../base/derived';
import { entriesOf, itemsOf, nodeAt, stringOf, type DataNode } from '../../../formats/node';
import type { FieldMapping } from './mapping';
import {
  CHECK_LIST,
  CHECK_TEXT,
  isProse,
  phraseOf,
  roleOf,
  snakeCase,
  type KeyRole,
  type Phrase,
} from './words';

export interface Field {
  /** In `snake_case`. The key of a nested value is joined to its parent's, as in `expected_skill`. */
  readonly key: string;
  readonly role: KeyRole | 'expect' | undefined;
  readonly value: DataNode;
}

/** One request, wherever in the file it stands, with all that is written about it. */
export interface Row {
  readonly node: DataNode;
  /** Undefined for a record that lacks the request which its neighbours have. */
  readonly query: string | undefined;
  /** Whether its key can only mean a request. */
  readonly isRequest: boolean;
  readonly fields: readonly Field[];
  /** Those of the maps around it, the nearest first. */
  readonly inherited: readonly Field[];
  /** What the keys above it say, such as `should_not_trigger`. */
  readonly group: Phrase | undefined;
}

export interface RowContext {
  readonly mapping: FieldMapping | undefined;
  /** The name of the skill that a text refers to, if there is one. */
  readonly skillNamed: (text: string) => string | undefined;
}

type Surroundings = Pick<Row, 'inherited' | 'group'>;

const WRAPPER =
  /^(expect(s|ed|ations?)?|inputs?|vars|request|routing|trigger|activation|execution|setup|judge|grading|metadata|then|when)$/;
// Outcomes of a run, parts of one case, and settings.
const NO_CASES =
  /^((.*_)?(results?|predictions|failures)|runs|history|steps|turns|setup|files|fixtures|mocks?|config|defaults?|default_test|properties|providers|graders|assertions)$/;
const MAX_KEY_LENGTH = 40;
const MAX_DEPTH = 6;

export function rowsIn(root: DataNode | undefined, context: RowContext, group?: Phrase): Row[] {
  return root ? walk(root, context, { inherited: [], group }, group !== undefined, 0) : [];
}

/** `takesText` tells whether a bare string is a request here. */
function walk(
  node: DataNode,
  context: RowContext,
  around: Surroundings,
  takesText: boolean,
  depth: number,
): Row[] {
  if (depth > MAX_DEPTH || node.kind === 'scalar') return [];
  if (node.kind === 'list') return rowsInList(node.items, context, around, takesText, depth);

  const fields = fieldsOf(node, context.mapping);
  const request = requestIn(fields);
  const own: Row[] = request ? [{ ...around, ...request, node, fields }] : [];
  const saysSomething = fields.some(({ role, value }) => role === 'expect' && value.kind === 'scalar');
  // A prompt beside a list of cases is a setting of the suite.
  if (request && (depth > 0 || saysSomething)) return own;
  const inherited = [
    ...fields.filter(({ role, value }) => role && !holdsRequests(value, context)),
    ...around.inherited,
  ];
  const nested = entriesOf(node).flatMap(({ key: written, keySpan, value }): Row[] => {
    const key = snakeCase(written);
    const name: DataNode = { kind: 'scalar', value: written, span: keySpan, style: 'plain' };
    if (value.kind === 'scalar') {
      const answer = stringOf(value);
      if (!isProse(written) || !answer || !context.skillNamed(answer)) return [];
      const expected: Field = { key: 'expected', role: 'expect', value };
      return [{ ...around, node: name, query: written, isRequest: false, fields: [expected] }];
    }
    const phrase = phraseOf(key);
    const role = roleOf(key);
    const isRequests = role === 'request' || role === 'input' || written === context.mapping?.query;
    if (!phrase && !role && !/^(tests?|evals?|cases|examples)$/.test(key) && context.skillNamed(written)) {
      const subject: Field = { key: 'skill', role: 'subject', value: name };
      return walk(value, context, { ...around, inherited: [subject, ...inherited] }, true, depth + 1);
    }
    // Sentences under these say what an answer must do, and are no requests.
    const isAboutAnswer =
      /^must(_not)?$/.test(key) ||
      role === 'constraints' ||
      (depth > 1 && /^(should(_not)?|expect(s|ed)?)$/.test(key)) ||
      (request ? fieldOf(key, value).role === 'checks' : role === 'checks' && depth > 0);
    if (NO_CASES.test(key) || isAboutAnswer) return [];
    const group = phrase?.isLabel ? within(around.group, phrase) : around.group;
    const isListed = phrase?.isLabel === true || isRequests || (takesText && /^(examples|cases)$/.test(key));
    return walk(value, context, { inherited, group }, isListed, depth + 1).map((row) =>
      row.node.kind === 'scalar' && /prompt|quer|utterance/.test(key) ? { ...row, isRequest: true } : row,
    );
  });
  return request && !nested.some((row) => row.node.kind === 'map') ? own : nested;
}

function rowsInList(
  items: readonly DataNode[],
  context: RowContext,
  around: Surroundings,
  takesText: boolean,
  depth: number,
): Row[] {
  const bare = (node: DataNode, query: string | undefined): Row => ({
    ...around,
    node,
    query,
    isRequest: false,
    fields: [],
  });
  const isText =
    (takesText || (context.mapping !== undefined && depth === 0)) &&
    items.some((item) => isProse(stringOf(item) ?? ''));
  const found = items.map((item) => {
    const text = stringOf(item)?.trim();
    return text && isText ? [bare(item, text)] : walk(item, context, around, false, depth + 1);
  });
  const keys = new Set(
    found.flatMap(([row], at) => (row && row.node === items[at] ? row.fields.map(({ key }) => key) : [])),
  );
  // A record that shares no meaningful key with its neighbours is taken for a comment or a heading.
  const isCase = (item: DataNode): boolean => {
    const fields = fieldsOf(item, context.mapping);
    return fields.some(
      ({ key, role }) => keys.has(key) && role !== 'title' && role !== 'category' && role !== undefined,
    );
  };
  return items.flatMap((item, at) =>
    found[at]?.length ? found[at] : isCase(item) ? [bare(item, undefined)] : [],
  );
}

function holdsRequests(value: DataNode, { skillNamed }: RowContext): boolean {
  return value.kind === 'map' || itemsOf(value).some((item) => !skillNamed(stringOf(item) ?? ''));
}

function within(outer: Phrase | undefined, inner: Phrase): Phrase {
  if (!outer) return inner;
  return {
    ...inner,
    isPositive: outer.isPositive && inner.isPositive,
    isGeneric: outer.isGeneric && inner.isGeneric,
    isExplicit: outer.isExplicit || inner.isExplicit,
  };
}

export function fieldsOf(node: DataNode, mapping?: FieldMapping): Field[] {
  const fields = entriesOf(node).flatMap(({ key: written, value }): Field[] => {
    const key = snakeCase(written);
    if (value.kind !== 'map' || !WRAPPER.test(key)) return [fieldOf(key, value)];
    const prefix = key.startsWith('expect') ? 'expected_' : '';
    return value.entries.map((inner) => {
      const joined = fieldOf(prefix + snakeCase(inner.key), inner.value);
      if (joined.role) return joined;
      const bare = fieldOf(snakeCase(inner.key), inner.value);
      return bare.role ? bare : joined;
    });
  });
  if (!mapping) return fields;
  const mapped = (['query', 'expect', 'skill', 'checks'] as const).flatMap((name): Field[] => {
    const path = mapping[name];
    const value = path && (nodeAt(node, path) ?? nodeAt(node, ...path.split('.')));
    return value ? [{ key: name, role: MAPPED_ROLES[name], value }] : [];
  });
  const isReplaced = ({ role, value }: Field): boolean =>
    mapped.some((field) => field.value === value) ||
    (mapping.query !== undefined && (role === 'request' || role === 'input')) ||
    (mapping.expect !== undefined && (role === 'expect' || role === 'category'));
  return [...mapped, ...fields.filter((field) => !isReplaced(field))];
}

const MAPPED_ROLES = { query: 'request', expect: 'expect', skill: 'subject', checks: 'checks' } as const;

function fieldOf(key: string, value: DataNode): Field {
  const role = key.length > MAX_KEY_LENGTH ? undefined : fieldRoleOf(key);
  return { key, value, role: role ?? (listsChecks(key, value) ? 'checks' : undefined) };
}

function listsChecks(key: string, value: DataNode): boolean {
  const keys = entriesOf(itemsOf(value)[0]).map((entry) => snakeCase(entry.key));
  // Records with a request of their own are cases.
  const isCase = keys.some((inner) => ['request', 'input'].includes(fieldRoleOf(inner) ?? ''));
  return (
    value.kind === 'list' && !isCase && (CHECK_LIST.test(key) || keys.some((inner) => CHECK_TEXT.test(inner)))
  );
}

// The same few keys recur in every row.
const fieldRoleOf = derived(
  (key: string): Field['role'] => roleOf(key) ?? (phraseOf(key) ? 'expect' : undefined),
);

function requestIn(fields: readonly Field[]): Pick<Row, 'query' | 'isRequest'> | undefined {
  const textsOf = (wanted: KeyRole): string[] =>
    fields.flatMap(({ role, value }) => (role === wanted && textOf(value)?.trim()) || []);
  const [requests, inputs] = [textsOf('request'), textsOf('input')];
  // `task` may hold an id, and `scenario` a title, beside the request itself.
  const query = requests[0] ?? inputs.toSorted((a, b) => b.length - a.length)[0];
  return query === undefined ? undefined : { query, isRequest: requests.length > 0 };
}

/** A text, or the only user's turn of a chat. */
function textOf(value: DataNode): string | undefined {
  const turns = itemsOf(value).filter((turn) => stringOf(nodeAt(turn, 'role')) === 'user');
  return stringOf(turns.length === 1 ? nodeAt(turns[0], 'content') : value);
}
