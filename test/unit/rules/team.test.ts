import { expect, test } from 'vitest';
import { check, FILE, marks, sound } from './support';

const SCHEMA = JSON.stringify({
  required: ['metadata'],
  additionalProperties: false,
  properties: {
    name: {},
    description: {},
    metadata: { required: ['owner'], properties: { owner: { enum: ['garden'] } } },
  },
});
const withSchema = (schema, ...lines) => ({
  'skilldesk.yaml': 'require:\n  frontmatter: team.json\n',
  'team.json': schema,
  [FILE]: sound(...lines),
});

test.each([
  [['metadata: { owner: garden }'], []],
  [[], ['---']],
  [
    ['metadata: { owner: kitchen }', 'tier: 1'],
    ['owner', 'tier'],
  ],
  [['metadata: { team: garden }'], ['metadata']],
])('%j breaks the schema at %j', (lines, places) => {
  expect(marks(withSchema(SCHEMA, ...lines))).toEqual(places.map((at) => `error frontmatter-schema «${at}»`));
});

test.each(['{', '[]', '{"type": "strng"}', '{"$ref": "other.json"}'])(
  'the schema %s is an error',
  (schema) => {
    expect(check(withSchema(schema))).toMatchObject([{ severity: 'error', file: 'skilldesk.yaml', line: 2 }]);
  },
);

test.each(['missing.json', '../outside.json', '7'])('%s is no schema', (path) => {
  const files = { 'skilldesk.yaml': `require:\n  frontmatter: ${path}\n`, [FILE]: sound() };
  expect(marks(files)).toEqual(['error frontmatter-schema «frontmatter»']);
});

test.each([
  ['notes/a.md', true],
  ['./notes/*.md', true],
  ['notes/', true],
  ['notes/a.md/', false],
  ['Notes/a.md', false],
  ['a.md', false],
])('the required file %s is there: %s', (path, isThere) => {
  const files = {
    'skilldesk.yaml': `require: { files: ['${path}'] }`,
    'plan-bed/notes/a.md': '',
    [FILE]: sound(),
  };
  expect(marks(files)).toEqual(isThere ? [] : ['error required-file «---»']);
});

test.each([
  ['Known limits', '### 2. Known Limits:', true],
  ['## Limits', 'Limits\n------', true],
  ['限制', '## 限制', true],
  ['## Limits', '### Limits', false],
  ['Limits', '```\n# Limits\n```', false],
  ['Limits', '<!--\n# Limits\n-->', false],
])('the heading %j is in %j: %s', (heading, body, isThere) => {
  const files = {
    'skilldesk.yaml': `require: { headings: ['${heading}'] }`,
    [FILE]: `${sound()}\n${body}\n`,
  };
  expect(marks(files)).toEqual(isThere ? [] : ['error required-heading «---»']);
});
