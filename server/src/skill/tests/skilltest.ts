import * as l10n from '@vscode/l10n';
import { exactValueOf, stringifyExact } from '../../formats/exact';
import { namesOf } from '../../formats/keys';
import {
  asList,
  entriesOf,
  isNull,
  nodeAt,
  nodesIn,
  stringOf,
  type DataDocument,
  type DataNode,
  type JsonObject,
} from '../../formats/node';
import type { EndToEndCase, Expectation, RequestCase, ScriptExpectation, Turn } from './case';
import { expectationsIn } from './checks';
import { Unreadable, type TestFileBuilder } from './file';
import type { TestFormat } from './format';
import { MAX_TIMEOUT_SECONDS, SECTIONS } from './skilltest-keys';
import { checkKey, filledEntry, listAt, optionalText, requiredText } from './values';
import { firstLineIn } from '../../base/source';

export const SKILLTEST_FILE = 'tests/skilltest.yaml';

type Section = (typeof SECTIONS)[number];

// Notes for people, which change nothing that is tested.
const NOTE_KEYS = ['description', 'note', 'notes', 'comment', 'tags', 'id', 'version', 'skill', '$schema'];

// Left blank, each of these would test less than its author meant, or the opposite.
const EXPECTATION_KEYS = ['expect', 'arguments', 'output', 'refused', 'answer'];

/** Skilldesk's own format. */
export const skilltest: TestFormat = {
  names: /^skill[-_]?tests?\.ya?ml$/,
  spec: { types: ['map'], keys: SECTIONS },
  read: readSkilltest,
};

function readSkilltest(file: TestFileBuilder, { root }: DataDocument): void {
  if (!root || isNull(root)) return;
  if (root.kind !== 'map') {
    throw new Unreadable(
      firstLineIn(file.source, root.span),
      l10n.t(
        'This file has no sections, so nothing in it runs. Put cases under "routing:", "run:" or "e2e:".',
      ),
    );
  }
  for (const entry of root.entries) {
    // A key that starts with `x-` or a dot is the usual home of YAML anchors.
    if (NOTE_KEYS.includes(entry.key) || /^(x-|[._])/.test(entry.key)) continue;
    file.attempt(() => {
      checkKey(root, entry, namesOf(SECTIONS));
      const section = SECTIONS.find(({ name }) => name === entry.key) as Section;
      for (const item of listAt({ ...root, entries: [entry] }, entry.key))
        file.attempt(() => readCase(file, section, item));
    });
  }
}

function readCase(file: TestFileBuilder, { name, keys }: Section, item: DataNode): void {
  if (item.kind !== 'map') {
    throw new Unreadable(
      item.span,
      l10n.t('This case has no keys, so it cannot run. Start it with "{0}:".', keys[0].name),
    );
  }
  for (const entry of item.entries) {
    if (entry.key === 'skill' || !NOTE_KEYS.includes(entry.key)) checkKey(item, entry, namesOf(keys));
    if (EXPECTATION_KEYS.includes(entry.key) && (isNull(entry.value) || stringOf(entry.value)?.trim() === ''))
      throw new Unreadable(
        entry.keySpan,
        l10n.t('"{0}" has no value, so this case cannot run. Give it one, or remove the key.', entry.key),
      );
  }
  if (name === 'routing') readRouting(file, item);
  else if (name === 'run') readRun(file, item);
  else
    file.add(item.span, {
      kind: 'e2e',
      ...requestIn(file, item),
      ...scriptExpectationIn(item),
      ...answerIn(file, item),
    });
}

function answerIn({ source }: TestFileBuilder, item: DataNode): Pick<EndToEndCase, 'answer'> {
  const node = filledEntry(item, 'answer')?.value;
  if (!node) return {};
  if (node.kind === 'scalar' && typeof node.value === 'boolean')
    return node.value ? { answer: { expectations: [] } } : {};
  return { answer: expectationsIn(source, asList(node)) };
}

function readRouting(file: TestFileBuilder, item: DataNode): void {
  const written = optionalText(file.source, item, 'expect');
  const expect: Expectation =
    written === 'none' || written === 'other'
      ? { kind: written }
      : { kind: 'skill', name: written ?? file.skill.name };
  if (expect.kind === 'skill') file.mention(nodeAt(item, 'expect'), 'expect');
  const isModelWritten = stringOf(nodeAt(item, 'author')) === 'model' || undefined;
  file.add(item.span, { kind: 'routing', ...requestIn(file, item), expect, isModelWritten });
}

function readRun(file: TestFileBuilder, item: DataNode): void {
  const input = valuesAt(item, 'input') ?? {};
  const name = optionalText(file.source, item, 'name') ?? stringifyExact(input);
  file.add(item.span, { kind: 'run', name, input, ...scriptExpectationIn(item), ...refusalIn(item) });
}

function refusalIn(item: DataNode): Pick<ScriptExpectation, 'refused'> {
  const entry = filledEntry(item, 'refused');
  const refused = entry && exactValueOf(entry.value);
  if (!entry || refused === false) return {};
  if (refused !== true && (typeof refused !== 'string' || !refused.trim())) {
    throw new Unreadable(
      entry.value.span,
      l10n.t(
        '"refused" is neither true nor the name of a parameter, so this case cannot run. Write it like "refused: city".',
      ),
    );
  }
  if (!filledEntry(item, 'output')) return { refused };
  throw new Unreadable(
    entry.keySpan,
    l10n.t('Input that is refused gives no output, so this case cannot run. Remove "refused" or "output".'),
  );
}

/** A map of values as they are written, with no number rounded. */
function valuesAt(item: DataNode, key: string): JsonObject | undefined {
  const map = filledEntry(item, key)?.value;
  if (!map) return undefined;
  if (map.kind !== 'map') {
    throw new Unreadable(
      map.span,
      l10n.t('"{0}" is not a map, so this case cannot run. Write it as names with values.', key),
    );
  }
  for (const node of nodesIn(map)) {
    if (node.kind !== 'scalar' || typeof node.value !== 'number' || node.exact) continue;
    if (Number.isFinite(node.value)) continue;
    throw new Unreadable(
      node.span,
      l10n.t('JSON has no such number, so this case cannot run. Write a finite number, or text in quotes.'),
    );
  }
  return exactValueOf(map) as JsonObject;
}

function requestIn(
  { source }: TestFileBuilder,
  item: DataNode,
): Pick<RequestCase, 'name' | 'query' | 'history' | 'arguments'> {
  const query = requiredText(source, item, 'query');
  const history = listAt(item, 'history').map(turnIn);
  return {
    name: optionalText(source, item, 'name') ?? query,
    query,
    history: history.length > 0 ? history : undefined,
    arguments: valuesAt(item, 'arguments'),
  };
}

/** `{role, content}`, `{user: text}`, `{assistant: text}`, or bare text from the user. */
function turnIn(node: DataNode): Turn {
  const [only, ...others] = entriesOf(node);
  const [role, text] = !only
    ? ['user', stringOf(node)]
    : others.length === 0
      ? [only.key, stringOf(only.value)]
      : [stringOf(nodeAt(node, 'role')), stringOf(nodeAt(node, 'content') ?? nodeAt(node, 'text'))];
  if ((role === 'user' || role === 'assistant') && text) return { role, text };
  throw new Unreadable(
    node.span,
    l10n.t('This is not a turn, so the case cannot run. Write "user:" or "assistant:" and then the text.'),
  );
}

function scriptExpectationIn(item: DataNode): ScriptExpectation {
  const output = valuesAt(item, 'output');
  const timeout = filledEntry(item, 'timeout')?.value;
  if (!timeout) return { output };
  const seconds = timeout.kind === 'scalar' && timeout.value;
  if (typeof seconds === 'number' && seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)
    return { output, timeoutSeconds: seconds };
  throw new Unreadable(
    timeout.span,
    l10n.t(
      '"timeout" is not a number of seconds above 0 and up to {0}, so this case cannot run. Write it like "timeout: 5".',
      MAX_TIMEOUT_SECONDS,
    ),
  );
}
