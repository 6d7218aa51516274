import { describe, expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { check, crlf, DESCRIPTION, FILE, frontmatter, mapTexts, marks, report, sound } from './support';

const json = (value) => JSON.stringify(value, undefined, 2);
const manifest = (more) => json({ id: 'plan-bed', description: DESCRIPTION, ...more });
const schemaOf = (rows, more = {}) => ({
  type: 'object',
  properties: { rows: { description: 'How many', ...rows } },
  ...more,
});

const PLACES = {
  frontmatter: (schema) => ({ [FILE]: sound(`parameters: ${JSON.stringify(schema)}`) }),
  manifest: (schema) => ({ 'plan-bed/manifest.json': manifest({ params: schema }) }),
  body: (schema) => ({
    [FILE]: `${sound()}\n## Parameters\n\n\`\`\`json\n${json(schema)}\n\`\`\`\n`,
    'plan-bed/main.py': '',
  }),
  file: (schema) => ({ [FILE]: sound('parameters: input.json'), 'plan-bed/input.json': json(schema) }),
};
const DRAFT_2020 = { $schema: 'https://json-schema.org/draft/2020-12/schema' };

describe.each(Object.entries(PLACES))('a contract in %s', (_, place) => {
  test.each([
    [schemaOf({ type: 'int' }), 'error invalid-contract «"int"»'],
    [schemaOf({ $ref: '#/$defs/count' }), 'error invalid-contract «"#/$defs/count"»'],
    [
      schemaOf({ $ref: 'https://example.com/a.json' }),
      'warning invalid-contract «"https://example.com/a.json"»',
    ],
    [schemaOf({ type: 'string', pattern: '(a' }), 'error invalid-contract «"(a"»'],
    [schemaOf({ type: 'integer', required: true }), 'error invalid-contract «true»'],
    [schemaOf({ type: 'array', items: [{}] }, DRAFT_2020), 'error invalid-contract «"items"»'],
    [schemaOf({ type: 'integer' }, { required: ['beds'] }), 'error undeclared-required «"beds"»'],
    [
      schemaOf({ type: 'integer' }, { oneOf: [{ required: ['beds'] }] }),
      'error undeclared-required «"beds"»',
    ],
    [schemaOf({ type: 'integer', default: '3' }), 'error value-breaks-schema «"3"»'],
    [schemaOf({ type: 'integer', enum: [1, 'two'] }), 'error value-breaks-schema «"two"»'],
    [schemaOf({ type: 'integer', maximum: 5, examples: [9] }), 'warning value-breaks-schema «9»'],
    [schemaOf({ type: 'string', max_length: 5 }), 'warning misspelt-keyword «max_length»'],
    [schemaOf({}), 'warning undescribed-parameter «"rows"»'],
  ])('%j', (schema, mark) => {
    expect(marks(place(schema))).toEqual([mark]);
  });

  test.each([
    schemaOf({ type: 'array', items: [{}] }),
    schemaOf({ type: 'array', prefixItems: [{}] }, DRAFT_2020),
    schemaOf({ type: 'integer' }, { $schema: 'https://json-schema.org/draft/2019-09/schema' }),
    schemaOf({ $ref: '#/$defs/count' }, { $defs: { count: { type: 'integer' } } }),
    schemaOf({ type: 'string', default: null, unit: 'rows', 'x-order': 1 }),
  ])('%j is sound', (schema) => {
    expect(report(place(schema))).toEqual([]);
  });
});

test.each([
  [['{ type: string }'], 'error invalid-contract «{ type: string }»'],
  [['{ name: crop, type: str, description: What }'], 'error invalid-contract «str»'],
  [
    ['{ name: crop, type: string, description: What, enum: [pea], default: kale }'],
    'error value-breaks-schema «kale»',
  ],
  [
    ['{ name: crop, type: string, description: What, requried: true }'],
    'warning misspelt-keyword «requried»',
  ],
  [Array(2).fill('{ name: crop, type: string, description: What }'), 'error invalid-contract «crop»'],
])('the list form: %j', (items, mark) => {
  expect(marks(sound('parameters:', ...items.map((item) => `  - ${item}`)))).toEqual([mark]);
});

test('a pattern that backtracks without end is reported instead of hanging', () => {
  const schema = schemaOf({ type: 'string', pattern: '^(a+)+$', default: `${'a'.repeat(60)}!` });
  expect(report(PLACES.manifest(schema))).toEqual([expect.stringContaining('was stopped')]);
});

test.each([
  ['#who', {}, { $anchor: 'who' }],
  ['https://example.com/who', { $id: 'https://example.com/root' }, { $id: 'who' }],
  ['who.json#/properties/n', {}, { $id: 'who.json', type: 'object', properties: { n: { type: 'integer' } } }],
])('%s is a reference within the contract', ($ref, root, who) => {
  const schema = schemaOf({ $ref }, { ...root, $defs: { x: { type: 'integer', ...who } } });
  expect(report(PLACES.manifest(schema))).toEqual([]);
});

test.each([{ $anchor: 'node' }, { $id: '#node' }])('a contract may refer to its own root by %j', (anchor) => {
  const schema = (child) => schemaOf({ $ref: '#node', default: child }, anchor);
  expect(report(PLACES.manifest(schema({})))).toEqual([]);
  expect(report(PLACES.manifest(schema(7)))).toEqual([expect.stringContaining('must be of type object')]);
});

test('a reference to itself is named in plain words', () => {
  expect(report(PLACES.manifest(schemaOf({ $ref: '#/properties/rows' })))[0]).toContain(
    'leads back to itself',
  );
});

test('a manifest wins over frontmatter, and both places are shown', () => {
  const files = { [FILE]: sound('version: 1.0.0'), 'plan-bed/manifest.json': manifest({ version: '1.2.0' }) };
  expect(check(files)).toMatchObject([
    { rule: 'manifest-mismatch', file: FILE, text: '1.0.0', related: [{ message: 'In the manifest' }] },
  ]);
});

test('only whole wildcards and loose versions are reported', () => {
  const permissions = ['*', 'network:*', 'network:*.example.com', 'file:/plots/*'];
  expect(marks({ 'plan-bed/manifest.json': manifest({ version: 'v2', permissions }) })).toEqual([
    'warning version-format «v2»',
    'warning wildcard-permission «"*"»',
    'warning wildcard-permission «"network:*"»',
  ]);
});

test("skills written for a team's own agent get no finding", () => {
  const contract = {
    type: 'object',
    properties: {
      port: { type: 'string', description: '港口名称' },
      code: { type: 'string', pattern: '^\\d{5}$', description: '港口代码' },
    },
    oneOf: [{ required: ['port'] }, { required: ['code'] }],
  };
  const files = {
    'tide_query/main.py': '',
    'tide_query/SKILL.md': `${frontmatter(
      'name: tide_query',
      'version: 1.0.0',
      'description: 查询港口的潮汐时刻和潮高。',
      'usage:\n  - 用户询问涨潮或退潮的时间',
      'permissions: [network:tide_api]',
      'dependencies:\n  - config:tide_api_key',
    )}\n## 参数说明\n\n\`\`\`json\n${json(contract)}\n\`\`\`\n`,
    'ferry_booking/manifest.json': json({
      id: 'ferry_booking',
      name: '轮渡订票',
      version: '2.1.0',
      description: '预订轮渡船票并返回订单号。',
      parameters: [{ name: 'seats', type: 'integer', required: true, default: 1, description: '座位数' }],
    }),
  };
  expect(report(files)).toEqual([]);
  expect(report(mapTexts(files, (text) => `\uFEFF${crlf(text)}`))).toEqual([]);
});

describe('workflows', () => {
  const soil = skillFile(
    'test-soil',
    'Reads a soil sample. Use when acidity is in doubt.',
    'parameters:\n  - { name: depth, type: integer, required: true, description: In cm }\n  - { name: note, type: string, description: Any }',
  );
  const calling = (...steps) => ({
    [FILE]: sound(),
    'test-soil/SKILL.md': soil,
    'plan-bed/workflow.yaml': `steps:\n${steps.map((step) => `  - ${step}\n`).join('')}`,
  });

  test.each([
    ['{ skill: test-soyl }', 'error missing-skill «test-soyl»'],
    ['{ skill: test-soil }', 'error step-arguments «test-soil»'],
    ['{ skill: test-soil, with: { depth: deep } }', 'error step-arguments «deep»'],
    ['{ skill: test-soil, with: { dpeth: 5 } }', 'error step-arguments «dpeth»'],
    ['{ skill: test-soil, with: { depth: "${dig.data.cm}" } }', 'error workflow-step «${dig.data.cm}»'],
    ['skill: test-soil\n    with: { depth: ${input.cm} }', 'error yaml-syntax «${input.cm}»'],
    ['skill: test-soil\n    with:\n      depth: 5\n      note: bed #4', 'warning yaml-cuts-text «#4»'],
    ['{ skill: plan-bed }', 'error dependency-cycle «plan-bed»'],
  ])('%j', (step, mark) => {
    expect(marks(calling(step))).toEqual([mark]);
  });

  test('a result may be used only after its step', () => {
    const first = '{ id: first, skill: test-soil, with: { depth: 5 } }';
    const second = '{ skill: test-soil, with: { depth: "${first.data.cm}" } }';
    expect(report(calling(first, second))).toEqual([]);
    expect(report(calling(second, first))).toEqual([expect.stringContaining('has not run yet')]);
  });

  const chain = (length, last = '') =>
    Object.fromEntries(
      Array.from({ length }, (_, at) => {
        const next = at + 1 < length ? `dependencies: [skill:s${at + 1}]` : last;
        return [`s${at}/SKILL.md`, skillFile(`s${at}`, 'Unused.', `disable-model-invocation: true\n${next}`)];
      }),
    );
  const messages = (files, id) => check(files).flatMap(({ rule, message }) => (rule === id ? message : []));

  test('a cycle is reported once, with its path', () => {
    expect(messages(chain(3, 'dependencies: [skill:s0]'), 'dependency-cycle')).toEqual([
      expect.stringContaining('s0 → s1 → s2 → s0'),
    ]);
  });

  test('ten levels are allowed, and more are reported on the outermost skill', () => {
    expect(messages(chain(11), 'nesting-depth')).toEqual([]);
    expect(messages(chain(13), 'nesting-depth')).toEqual([expect.stringContaining('nested 12 levels')]);
  });
});
