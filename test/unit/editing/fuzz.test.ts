import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { complete } from '../../../server/src/editing/complete';
import { jsonCursor } from '../../../server/src/editing/cursor/json';
import { yamlCursor } from '../../../server/src/editing/cursor/yaml';
import { editedFile } from '../../../server/src/editing/file';
import { definitionAt, hoverAt } from '../../../server/src/editing/lookup';
import { outlineOf } from '../../../server/src/editing/symbols';
import { entriesOf, itemsOf } from '../../../server/src/formats/node';
import { parseData } from '../../../server/src/formats/parse';
import { lineAround, sourceFrom } from '../../../server/src/base/source';
import { damaged, scraps } from '../../support/scraps';
import { registryOf, ROOT } from '../../support/skills';
import { OTHERS, TRIP } from './fixture';

const runs = { numRuns: Number(process.env.PROPERTY_RUNS ?? 60) };

const SAMPLES = {
  'get-forecast/SKILL.md': `${OTHERS['get-forecast/SKILL.md']}# A\n[a](../trip/SKILL.md) $ARGUMENTS`,
  'trip/manifest.json':
    '{"id": "trip", "dependencies": ["skill:pack-bag"],\n"params": {"properties": {"a": {}}}}',
  'trip/workflow.yaml': 'steps:\n  - id: a\n    skill: get-forecast\n    with: { city: "${input.place}" }\n',
  'trip/tests/skilltest.yaml':
    'routing:\n  - query: a\n    expect: get-forecast\n    arguments:\n      city: b\n',
  'skilldesk.yaml': 'hosts: [codex]\nskills:\n  trip:\n    rules:\n      yaml-syntax: off\n',
};

const isWithin = (outer, { start, end }) => outer.start <= start && start <= end && end <= outer.end;

function expectNested(outer, items) {
  for (const { name, span, nameSpan, children } of items) {
    expect(name.trim() && isWithin(outer, span) && isWithin(span, nameSpan), name).toBe(true);
    expectNested(span, children);
  }
}

it.each(Object.entries(SAMPLES))(
  'gives ranges that an editor accepts anywhere in a damaged %s',
  (path, sample) => {
    const property = fc.property(fc.oneof(damaged(sample), scraps), fc.nat(), (text, somewhere) => {
      const file = editedFile(registryOf({ ...OTHERS, ...TRIP, [path]: text }), `${ROOT}/${path}`);
      if (!file) return;
      const whole = { start: 0, end: file.source.text.length };
      const offset = somewhere % (whole.end + 1);
      const cursor = { start: offset, end: offset };
      for (const { span } of complete(file, offset).items)
        expect(isWithin(lineAround(file.source, offset), span) && isWithin(span, cursor)).toBe(true);
      expect(isWithin(whole, hoverAt(file, offset)?.span ?? cursor)).toBe(true);
      const definition = definitionAt(file, offset);
      if (definition)
        expect(isWithin({ start: 0, end: definition.source.text.length }, definition.span)).toBe(true);
      expectNested(whole, outlineOf(file));
    });
    fc.assert(property, runs);
  },
);

const word = fc.constantFrom('a', 'b-c', 'd e', '天气', 'f: g', '[h]');
const { tree } = fc.letrec((self) => ({
  value: fc.oneof({ maxDepth: 3 }, word, fc.array(self('value'), { maxLength: 3 }), self('tree')),
  tree: fc.dictionary(word, self('value'), { maxKeys: 3 }),
}));

function* placesIn(node, path = []) {
  if (node.kind === 'scalar') yield { span: node.span, cursor: { path, mayBeValue: true } };
  for (const [index, item] of itemsOf(node).entries()) yield* placesIn(item, [...path, index]);
  for (const { key, keySpan, value } of entriesOf(node)) {
    yield { span: keySpan, cursor: { path, mayBeKey: true } };
    yield* placesIn(value, [...path, key]);
  }
}

it.each([
  ['block YAML', (value) => stringify(value)],
  [
    'YAML with unindented lists and CRLF',
    (value) => stringify(value, { indentSeq: false }).replaceAll('\n', '\r\n'),
  ],
  ['flow YAML', (value) => stringify(value, { collectionStyle: 'flow' })],
  ['JSON', (value) => JSON.stringify(value, null, 2)],
])('places the cursor in sound %s where the parser does', (style, write) => {
  const property = fc.property(tree, (value) => {
    const { source, span, root } = parseData(
      sourceFrom(style === 'JSON' ? '/a.json' : '/a.yaml', write(value)),
    );
    for (const place of placesIn(root))
      expect((style === 'JSON' ? jsonCursor : yamlCursor)(source, span, place.span.start + 1)).toMatchObject(
        place.cursor,
      );
  });
  fc.assert(property, runs);
});
