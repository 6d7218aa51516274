import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { casesOf, testFilesOf, testProblemsOf } from '../../../server/src/project/tests/find';
import { textAt } from '../../../server/src/base/source';
import { folderOf, registryAt, registryOf, ROOT, skillFile } from '../../support/skills';

const SKILLS = {
  'skills/orders/SKILL.md': skillFile('orders', 'Track an order.'),
  'skills/refunds/SKILL.md': skillFile('refunds', 'Explain refunds.'),
};
const SKILLTEST = 'skills/orders/tests/skilltest.yaml';
const ORDERS = { kind: 'skill', name: 'orders' };
const OTHER = { kind: 'other' };

function read(files, name = 'orders') {
  const registry = registryOf({ ...SKILLS, ...files });
  const [skill] = registry.named(name);
  const problems = testProblemsOf(registry, skill).map(({ source, span, ...rest }) => ({
    at: textAt(source, span),
    ...rest,
  }));
  return { cases: casesOf(registry, skill), problems, files: testFilesOf(registry, skill) };
}

describe('skilltest.yaml', () => {
  const text = `routing:
  - query: Where is order 12?
    arguments: { id: 12 }
    history: [Hello, { assistant: Hi }, { role: user, content: One more thing }]
  - query: 怎么退款
    expect: refunds
    author: model
  - { query: 2.10, expect: none }
run:
  - name: unknown order
    input: { id: 0 }
    output: { code: 1001 }
    timeout: 5
e2e:
  - query: Track 7
    output: { code: 200 }
`;

  it('gives each section its kind of case', () => {
    const { cases, problems } = read({ [SKILLTEST]: text });
    expect(problems).toEqual([]);
    expect(cases).toMatchObject([
      {
        id: 'skills/orders/tests/skilltest.yaml#routing:Where is order 12?',
        line: 2,
        expect: ORDERS,
        arguments: { id: 12 },
        history: [
          { role: 'user', text: 'Hello' },
          { role: 'assistant', text: 'Hi' },
          { role: 'user', text: 'One more thing' },
        ],
      },
      { query: '怎么退款', expect: { kind: 'skill', name: 'refunds' }, isModelWritten: true },
      { query: '2.10', expect: { kind: 'none' } },
      { kind: 'run', name: 'unknown order', input: { id: 0 }, output: { code: 1001 }, timeoutSeconds: 5 },
      { kind: 'e2e', query: 'Track 7', output: { code: 200 } },
    ]);
  });

  it('reads the same however the file was saved', () => {
    const saved = `\uFEFF${text.trimEnd().replaceAll('\n', '  \r\n')}`;
    expect(read({ [SKILLTEST]: saved }).cases).toEqual(read({ [SKILLTEST]: text }).cases);
  });

  it('keeps ids when other cases come, and tells twins apart', () => {
    const idsOf = (...queries) =>
      read({
        [SKILLTEST]: `routing:\n${queries.map((query) => `  - query: ${query}\n`).join('')}`,
      }).cases.map(({ id }) => id);
    expect(idsOf('new', 'a', 'a').slice(1)).toEqual(idsOf('a', 'a'));
    expect(new Set(idsOf('a', 'a')).size).toBe(2);
  });

  it.each([
    ['routing:\n  - query: a\n    expected: none', 'expected', 'Did you mean "expect"'],
    ['routing:\n  - query: a\n    should_trigger: false', 'should_trigger', 'Use one of'],
    ['routeing:\n  - query: a', 'routeing', 'Did you mean "routing"'],
    ['routing:\n  - expect: none', 'expect: none', 'has no "query"'],
    ['routing:\n  - just text', 'just text', 'Start it with "query:"'],
    ['routing:\n  query: a', 'routing', 'not a list'],
    ['routing: []\nrouting:\n  - query: a', 'routing', 'written twice'],
    ['routing:\n  - query: a\n    history: [{ system: x }]', '{ system: x }', 'not a turn'],
    ['routing:\n  - query：怎么退款', '：', 'full-width colon'],
    ['routing:\n  - query: a\n    expect:\u00A0none', ':\u00A0', 'unusual space'],
    ['run:\n  - input: [1]', '[1]', 'not a map'],
    ['run:\n  - timeout: 5s', '5s', 'number of seconds'],
    ['- query: a', '- query: a', 'no sections'],
  ])('places the problem in %j', (written, at, words) => {
    const { cases, problems } = read({ [SKILLTEST]: written });
    expect(problems).toMatchObject([{ at, message: expect.stringContaining(words) }]);
    expect(cases.map(({ kind }) => kind)).toEqual(['broken']);
  });

  it('keeps the good cases beside a bad one, but none of a file with a syntax error', () => {
    const kindsIn = (written) => read({ [SKILLTEST]: written }).cases.map(({ kind }) => kind);
    expect(kindsIn('routing:\n  - query: a\n  - {}\n  - query: b')).toEqual(['routing', 'broken', 'routing']);
    expect(kindsIn('routing:\n  - query: a\n  - query: "b')).toEqual(['broken']);
    expect(kindsIn(Buffer.from('routing:\n  - query: caf\xe9', 'latin1'))).toEqual(['broken']);
  });

  it('finds nothing wrong with comments, notes and anchors', () => {
    expect(read({ [SKILLTEST]: '# Nothing yet\nrouting: []\n' })).toMatchObject({ cases: [], problems: [] });
    const shared = 'x-base: &base { id: 1 }\nrouting:\nrun:\n  - input: *base\n    note: why';
    expect(read({ [SKILLTEST]: shared })).toMatchObject({ cases: [{ input: { id: 1 } }], problems: [] });
  });

  it.each([
    ['refund', 'refunds'],
    ['NONE', 'none'],
    ['ohter', 'other'],
  ])('takes the expectation %s for a misspelling of %s', (at, suggestion) => {
    const { problems } = read({ [SKILLTEST]: `routing:\n  - query: a\n    expect: ${at}` });
    expect(problems).toMatchObject([{ at, suggestion }]);
  });
});

describe("other tools' files", () => {
  const triggers = JSON.stringify([
    { query: 'yes', should_trigger: true },
    { query: 'no', should_trigger: false },
  ]);

  it.each([
    'skills/orders/eval_queries.json',
    'skills/orders/evals/evals.json',
    'skills/orders/evals/any name.json',
    'skills/orders/tests/triggers/set.json',
    'evals/orders/eval_set.json',
  ])('reads a trigger set at %s', (path) => {
    expect(read({ [path]: triggers }).cases).toMatchObject([{ expect: ORDERS }, { expect: OTHER }]);
    expect(read({ [path]: triggers }, 'refunds').cases).toEqual([]);
  });

  it.each([
    ['skills/orders/tests/rows.json', '[{"query": "select 1"}]'],
    ['skills/orders/tests/broken.json', '{"a": '],
    ['skills/orders/tests/run.json', '{"results": [{"query": "a", "should_trigger": true}]}'],
    ['skills/orders/evals/evals.json', '{"evals": [{"metric": "bleu"}]}'],
    ['skills/orders/tests/fixtures/set.json', triggers],
    ['skills/orders/assets/set.json', triggers],
    ['skills/orders/evals/scaffold/test_app.py', 'def test_a(): pass'],
    ['skills/orders/tests/app.test.js', "import { test } from 'vitest';\ntest('a', () => {});"],
  ])('leaves %s alone', (path, text) => {
    expect(read({ [path]: text }).files).toEqual([]);
  });

  it.each(['tests/queries.json', 'evals/evals.json'])('keeps a broken %s visible', (path) => {
    const { cases } = read({ [`skills/orders/${path}`]: triggers.replace(/]$/, ',]') });
    expect(cases).toMatchObject([{ kind: 'broken', message: expect.stringContaining('not valid JSON') }]);
  });

  it('reads evals with either word for their checks', () => {
    const evals = [
      { id: 1, prompt: 'One', expected_output: 'A list', files: ['evals/files/a.txt'], expectations: ['x'] },
      { id: 2, prompt: 'Two', assertions: ['y', { name: 'z', text: 'In full' }] },
    ];
    const { cases } = read({
      'skills/orders/evals/evals.json': JSON.stringify({ skill_name: 'orders', evals }),
    });
    expect(cases).toMatchObject([
      {
        kind: 'eval',
        prompt: 'One',
        expectedOutput: 'A list',
        files: ['evals/files/a.txt'],
        expectations: ['x'],
      },
      { expectations: ['y', 'In full'], files: [] },
    ]);
  });

  it.each(['skills/orders/evals', 'evals/orders', 'evals/order-suite', 'evals'])(
    'reads trigger_tests.yaml in %s',
    (folder) => {
      const text = `skill: orders
should_trigger_prompts:
  - prompt: a
  - { prompt: b, confidence: medium }
should_not_trigger_prompts:
  - prompt: c
`;
      const { cases } = read({ [`${folder}/trigger_tests.yaml`]: text });
      expect(cases).toMatchObject([
        { weight: undefined, expect: ORDERS },
        { weight: 0.5 },
        { expect: OTHER },
      ]);
    },
  );

  it('takes each example for a routing case', () => {
    const examples = 'examples:\n  - query: a\n  - { query: b, use: false }';
    const { cases } = read({ 'skills/orders/SKILL.md': skillFile('orders', 'Track.', examples) });
    expect(cases).toMatchObject([{ line: 5, expect: ORDERS }, { expect: OTHER }]);
  });

  it("gives a plugin's eval cases to the skills that their graders name", () => {
    const fires = (name, more = '') =>
      `---\ntype: tool_used\ntool: Skill\ninput_match: '"skill"\\s*:\\s*"(?:[\\w-]+:)?${name}"'\n${more}---\n`;
    const files = {
      'evals/money/prompt.md': '---\nmax_turns: 3\n---\nMoney back, please\n',
      'evals/money/graders/fires.md': fires('refunds'),
      'evals/money/graders/quiet.md': fires('orders', 'min: 0\nmax: 0\n'),
      'evals/money/graders/tone.md': '---\ntype: llm\n---\nIt is polite.\n',
      'evals/write/case.yaml': 'execution:\n  prompt: Write it\ngraders:\n  - type: file_exists\n',
    };
    expect(read(files, 'refunds').cases).toMatchObject([
      { kind: 'routing', query: 'Money back, please', expect: { name: 'refunds' } },
      { kind: 'eval', name: 'money', expectations: ['It is polite.'], needs: undefined },
    ]);
    expect(read(files).cases).toMatchObject([
      { expect: OTHER },
      { name: 'write', needs: 'the whole plugin' },
    ]);
  });

  it("reads a plugin eval case in the skill's own folder once", () => {
    const { cases } = read({
      'skills/orders/evals/track/prompt.md': 'Track it',
      'skills/orders/evals/track/case.yaml':
        'graders:\n  - { type: tool_used, tool: Skill }\n  - type: regex\n',
    });
    expect(cases).toMatchObject([{ query: 'Track it', expect: ORDERS }, { needs: 'regex' }]);
  });
});

it('lists unit tests without running them', () => {
  const { cases } = read({
    'skills/orders/tests/test_main.py': `"""\ndef test_in_a_comment(): pass\n"""
def test_plain():
    def test_inner(): pass
class TestGroup:
    async def test_method(self): pass
class Helper:
    def test_not_collected(self): pass
`,
    'skills/orders/tests/a.test.js': "require('node:test');\nit('it\\'s fine', f);\ntest(`case ${n}`, f);",
  });
  expect(cases.map(({ name, line }) => [name, line])).toEqual([
    ["it's fine", 2],
    ['test_plain', 4],
    ['TestGroup::test_method', 7],
  ]);
});

it('follows edits inside and outside the skill', () => {
  const paths = ['skills/orders/tests/set.json', 'evals/orders/set.json'];
  const set = (query) => JSON.stringify([{ query, should_trigger: true }]);
  const registry = registryOf({ ...SKILLS, ...Object.fromEntries(paths.map((path) => [path, set('old')])) });
  const names = () => casesOf(registry, registry.skills[0]).map(({ name }) => name);
  expect(names()).toEqual(['old', 'old']);
  for (const query of ['new', 'newer', 'old']) {
    for (const path of paths) {
      registry.workspace.write(`${ROOT}/${path}`, set(query));
      registry.edited(`${ROOT}/${path}`);
    }
    expect(names()).toEqual([query, query]);
    expect(testFilesOf(registry, registry.skills[0])).toBe(testFilesOf(registry, registry.skills[0]));
  }
  for (const path of paths) registry.workspace.delete(`${ROOT}/${path}`);
  registry.refresh(paths.map((path) => `${ROOT}/${path}`));
  expect(names()).toEqual([]);
});

it.skipIf(process.platform === 'win32')('follows no link out of the project', () => {
  const outside = folderOf({ 'skilltest.yaml': 'routing:\n  - query: private' });
  const project = folderOf(SKILLS);
  fs.symlinkSync(outside, `${project}/skills/orders/tests`);
  const registry = registryAt(project);
  expect(casesOf(registry, registry.skills[0])).toMatchObject([
    { kind: 'broken', message: expect.stringContaining('outside the project') },
  ]);
});
