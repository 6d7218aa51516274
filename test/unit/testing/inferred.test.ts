import { describe, expect, it } from 'vitest';
import { textAt } from '../../../server/src/base/source';
import { casesOf, testFilesOf, testProblemsOf } from '../../../server/src/project/tests/find';
import { isExpected } from '../../../server/src/skill/tests/case';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const SKILLS = {
  'skills/orders/SKILL.md': skillFile('orders', 'Track an order.'),
  'skills/refunds/SKILL.md': skillFile('refunds', 'Explain refunds.'),
};
const [A, B, C] = ['Where is my parcel', 'I want my money back', 'Tell me a joke'];
const json = (value) => JSON.stringify(value, null, 1);
const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

function summaryOf(registry) {
  const letter = (text) => 'ABC'[[A, B, C].indexOf(text)] ?? text;
  return registry.skills
    .flatMap((skill) => casesOf(registry, skill))
    .map((one) => {
      if (one.kind === 'broken') return `! ${one.message}`;
      if (one.kind !== 'routing') return `${one.skill} ${one.kind} ${letter(one.name)}`;
      const { kind, name, alternatives = [] } = one.expect;
      const target =
        kind === 'skill' ? [name, ...alternatives].join('|') : kind === 'none' ? kind : `not ${one.skill}`;
      return `${letter(one.query)} > ${target}`;
    });
}

const read = (files) => summaryOf(registryOf({ ...SKILLS, ...files }));
const reported = (words) => expect.stringMatching(new RegExp(`^! .*${words}`));
const pair = (key, yes, no, request = 'prompt') => [
  { [request]: A, [key]: yes },
  { [request]: B, [key]: no },
];

describe("one skill's routing cases", () => {
  const OWN = ['A > orders', 'B > not orders'];

  it.each([
    ['evals/set.jsonl', lines(...pair('should_trigger', true, false, 'query'))],
    ['routing-eval.jsonl', `// Notes\n\n${lines(...pair('expected_skill', 'orders', null, 'intent'))}`],
    ['evals/set.csv', `id,should_trigger,prompt\n1,TRUE,${A}\n2,FALSE,"${B}"\n`],
    ['evals/set.csv', `\uFEFFUser Query;Should Trigger\r\n${A};yes\r\n${B};no\r\n;\r\n`],
    ['tests/set.tsv', `q\texpect\n${A}\ttrigger\n${B}\tno-trigger`],
    ['tests/set.json', json(pair('shouldTrigger', true, false, 'query'))],
    ['tests/set.json', json({ suite: { items: pair('should_fire', 1, 0, 'utterance') } })],
    ['tests/set.json', json(pair('should_not_trigger', false, true))],
    ['evals/set.json', json(pair('is_negative', false, true))],
    ['evals/set.json', json(pair('expected', true, false, 'q'))],
    ['evals/set.json', json(pair('expected', 'activate', 'skip', 'task'))],
    ['evals/set.json', json(pair('expected', { triggered: true }, { triggered: false }))],
    ['evals/set.json', json(pair('expected_behavior', 'should trigger', "shouldn't trigger"))],
    ['evals/set.json', json(pair('label', 'positive', 'near-miss'))],
    ['evals/set.json', json(pair('预期', '应该触发', '不应触发', '问题'))],
    ['evals/evals.json', json({ evals: pair('should_trigger', 'yes', 'no', 'question') })],
    ['evals/evals.json', json({ evals: pair('expected', 'triggered', 'not_triggered') })],
    ['test-prompts.json', json({ test_cases: pair('type', 'should_trigger', 'should_not_trigger') })],
    ['skill-tests.yaml', json({ model: 'small', tests: pair('should_trigger', true, false) })],
    ['tests/set.yaml', `should_trigger: [${A}]\nshould_not_trigger: [${B}]`],
    ['evals/set.yaml', `triggers: [${A}]\nanti_triggers: [${B}]`],
    [
      'evals/set.json',
      json({ trigger: { positive: [{ prompt: A }], negative: [{ prompt: B, skill: 'refunds' }] } }),
    ],
    ['evals/set.json', json([{ prompt: A }, { prompt: B, expect_activation: false }])],
    ['assets/examples.json', json([{ query: A }, { query: B, use: false }])],
    ['references/trigger-tests.yaml', `positive_prompts: [${A}]\nnegative_prompts: [${B}]`],
    ['../../evals/triggers/orders.json', json(pair('should_trigger', true, false, 'query'))],
    ['../../evals/fixtures/triggers/orders.json', json(pair('should_trigger', true, false, 'query'))],
    ['../../tests/fixtures/orders/evals/set.json', json(pair('should_trigger', true, false, 'query'))],
    ['../../tools/skill-tests/test_orders.yaml', json(pair('trigger', true, false))],
    ['../../tests/routing/a.yaml', json({ skill: 'shop:orders', tests: pair('trigger', true, false) })],
  ])('%s: %#', (file, text) => {
    const path = file.startsWith('../../') ? file.slice(6) : `skills/orders/${file}`;
    expect(read({ [path]: text })).toEqual(OWN);
  });

  it('takes the label from the names of files', () => {
    const files = { 'should-trigger.json': json([A]), 'should_not_trigger.jsonl': lines({ query: B }) };
    expect(
      read(
        Object.fromEntries(
          Object.entries(files).map(([name, text]) => [`skills/orders/evals/${name}`, text]),
        ),
      ),
    ).toEqual(OWN);
  });

  it('places each case of a table on its line', () => {
    const registry = registryOf({
      ...SKILLS,
      'evals/routing.csv': `q,skill\n"orders,\nplease",orders\n\n${A},orders\n`,
    });
    const [{ cases, mentions }] = testFilesOf(registry, registry.skills[0]);
    expect(cases.map(({ line }) => line)).toEqual([2, 5]);
    expect(mentions.map(({ source, span }) => textAt(source, { ...span, start: span.start - 1 }))).toEqual([
      ',orders',
      ',orders',
    ]);
  });
});

describe('one file for many skills', () => {
  const three = (key, ...values) => [A, B, C].map((prompt, at) => ({ prompt, [key]: values[at] }));
  it.each([
    ['evals/routing.jsonl', lines(...three('expected_skill', 'orders', 'refunds', null))],
    ['tests/cases.json', json({ cases: three('expected', '/orders', 'shop:refunds', 'none') })],
    ['routing-cases.yaml', json(three('skill', 'orders', 'refunds', null))],
    ['.github/evals/all.json', json(three('expected_skills', ['orders'], ['refunds'], []))],
    [
      'tests/fixtures/skill-routing.json',
      json(three('expect', { route: 'orders' }, { route: 'refunds' }, { route: null })),
    ],
    ['evals/all.csv', `utterance,route_to\n${A},orders\n${B},refunds\n${C},\n`],
  ])('%s', (path, text) => {
    expect(read({ [path]: text }).sort()).toEqual(['A > orders', 'B > refunds', 'C > none']);
  });

  it.each([
    json({ orders: { should_trigger: [A] }, refunds: { should_not_trigger: [A] } }),
    json({
      skills: [
        { name: 'orders', positive: [A] },
        { name: 'refunds', negative: [A] },
      ],
    }),
    json([
      { skill: 'orders', q: A, trigger: true },
      { skill: 'refunds', q: A, trigger: false },
    ]),
    json([
      { q: A, expected_skill: 'orders' },
      { q: A, expected_skill: 'refunds', should_trigger: false },
    ]),
    json([
      { q: A, skill: 'orders' },
      { q: A, must_not_load: ['refunds'] },
    ]),
    json({
      tests: ['skill-used', 'not-skill-used'].map((type, at) => ({
        vars: { prompt: A },
        assert: [{ type, value: ['orders', 'refunds'][at] }],
      })),
    }),
  ])('gives a negative to the skill that it is about: %#', (text) => {
    expect(read({ 'evals/all.json': text })).toEqual(['A > orders', 'A > not refunds']);
  });

  it('does not take the skill that should win a negative case for the one that must lose it', () => {
    const skills = [
      { name: 'orders', positive: [A] },
      { name: 'gone', negative: [{ prompt: B, route: 'refunds' }] },
    ];
    expect(read({ 'evals/triggers.json': json({ skills }) })).toEqual([
      'A > orders',
      reported('which skill'),
    ]);
  });

  it('lets a near miss be won by the skill that it expects', () => {
    const cases = pair('expect', 'orders', 'NONE').map((one) => ({ ...one, kind: 'near-miss' }));
    expect(read({ 'evals/all.json': json({ cases }) })).toEqual(['A > orders', 'B > none']);
  });

  it('lets any of several skills pass', () => {
    const registry = registryOf({
      ...SKILLS,
      'evals/all.json': json([{ q: A, expected_skills: ['orders', 'refunds'] }]),
    });
    const [only] = casesOf(registry, registry.skills[0]);
    expect(['orders', 'refunds', 'jokes', null].map((name) => isExpected(only, name))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it('reports an expected skill that does not exist', () => {
    const registry = registryOf({
      ...SKILLS,
      'evals/all.json': json(pair('expected_skill', 'orders', 'refund')),
    });
    expect(testProblemsOf(registry, registry.skills[0])).toMatchObject([{ suggestion: 'refunds' }]);
  });

  it('follows edits to the file and to the names of skills', () => {
    const registry = registryOf({ ...SKILLS, 'evals/all.json': json(pair('expected', 'orders', 'refunds')) });
    const edit = (path, text) => {
      registry.workspace.write(`${ROOT}/${path}`, text);
      registry.edited(`${ROOT}/${path}`);
      return summaryOf(registry);
    };
    expect(summaryOf(registry)).toEqual(['A > orders', 'B > refunds']);
    expect(edit('evals/all.json', json(pair('expected', 'refunds', 'orders')))).toEqual([
      'B > orders',
      'A > refunds',
    ]);
    expect(edit('skills/refunds/SKILL.md', skillFile('money', 'Explain refunds.'))).toEqual([
      'B > orders',
      'A > money',
    ]);
  });
});

describe('evals', () => {
  it.each([
    [
      'skills/orders/evals/a.json',
      json({ skills: ['orders'], query: A, expected_behavior: ['Asks for the number'] }),
    ],
    [
      'skills/orders/evals/a.json',
      json({ cases: [{ setup: { task: A }, expect: { must: [B], must_not: [C] } }] }),
    ],
    ['tests/shop/orders/eval.yaml', json({ scenarios: [{ prompt: A, rubric: ['Is polite'] }] })],
    [
      'evals/evals.json',
      json({ skill_name: 'shop', evals: [{ skill: 'orders', prompt: A, expected_output: 'A date' }] }),
    ],
    ['skills/orders/evals/a.json', json([{ type: 'negative', prompt: A, assertions: ['Refuses to guess'] }])],
  ])('%s: %#', (path, text) => expect(read({ [path]: text })).toEqual(['orders eval A']));

  const expectationsOf = (more) => {
    const evals = [{ prompt: A, ...more }];
    const registry = registryOf({ ...SKILLS, 'skills/orders/evals/evals.json': json({ evals }) });
    return registry.skills
      .flatMap((skill) => casesOf(registry, skill))
      .flatMap((one) => (one.kind === 'eval' ? one.expectations : []));
  };

  it.each([
    [{ id: 1, text: 'Is polite', critical: true }, 'Is polite'],
    [{ name: 'tone', kind: 'quality', description: 'Is polite' }, 'Is polite'],
    [{ name: 'Is polite', weight: 2 }, 'Is polite'],
    [{ type: 'not_contains', text: 'no idea' }, 'type: not_contains; text: no idea'],
    [{ text: 'Guesses a date', negate: true }, 'text: Guesses a date; negate: true'],
    [{ name: 'date', type: 'contains', value: 'May' }, 'name: date; type: contains; value: May'],
    [{ text: 'May|June', description: 'Gives a month' }, 'Gives a month (text: May|June)'],
    [{ description: 'Is dated', prompt: 'Pass if May', model: 'small' }, 'Is dated (prompt: Pass if May)'],
    [{ assertion: 'Has a day', check: 'regex' }, 'Has a day (check: regex)'],
  ])('gives the judge all that %j says', (check, text) =>
    expect(expectationsOf({ assertions: [check] })).toEqual([text]),
  );

  const AVOIDS = 'The answer avoids this: Guesses a date';
  it.each([
    [{ acceptance: ['Is polite'] }, ['Is polite']],
    [{ expect: { must: 'Is polite', must_not: 'Guesses a date' } }, ['Is polite', AVOIDS]],
    [{ assertions: ['Is polite'], forbidden: ['Guesses a date'] }, ['Is polite', AVOIDS]],
    [{ assertions: ['Is polite'], forbidden: ['gift-cards'] }, ['Is polite']],
    [{ assertions: ['Is polite'], anti_patterns: ['Guessing'] }, ['Is polite', 'anti patterns: Guessing']],
    [{ expected_output: 'A date', must_not: ['Guesses a date'] }, ['A date', AVOIDS]],
    [{ expected_output: 'A date', must_not_contain: ['sorry'] }, ['A date', 'must not contain: sorry']],
    [{ expected_output: 'A date', expect: { contains: 'May' } }, ['A date', 'expected contains: May']],
  ])('leaves out and reverses nothing of %j', (more, expected) =>
    expect(expectationsOf(more)).toEqual(expected),
  );

  it('adds routing cases to evals.json, and keeps its evals', () => {
    const evals = pair('expected_skill', 'orders', null).map((one) => ({
      ...one,
      assertions: ['Is polite'],
    }));
    expect(read({ 'skills/orders/evals/evals.json': json({ evals }) })).toEqual([
      'A > orders',
      'orders eval A',
      'B > not orders',
      'orders eval B',
    ]);
  });
});

it.each([
  ['skills/orders/tests/sentiment.csv', `text,label\n${A},positive\n${B},negative\n`],
  ['skills/orders/tests/cases.json', json(pair('expected', true, false, 'input'))],
  ['skills/orders/tests/sql.json', json([{ query: 'select * from a', expected_output: '3 rows' }])],
  ['skills/orders/tests/search.jsonl', lines({ query: A, expected: 'doc-1' })],
  ['skills/orders/evals/quiz.jsonl', lines({ question: A, answer: 'Here' })],
  ['skills/orders/evals/run.jsonl', lines({ query: A, should_trigger: true, triggered: false })],
  ['skills/orders/evals/trigger-results.csv', `query,should_trigger\n${A},true\n`],
  ['skills/orders/metadata.json', json({ triggers: [A, B] })],
  ['skills/orders/assets/examples.json', json([{ input: A, output: 'On its way' }])],
  ['skills/orders/agents/openai.yaml', `default_prompt: ${A}`],
  ['evals/last.json', json([{ prompt: A, expected_skill: 'orders', actual_skill: 'refunds' }])],
  ['evals/chat.json', json([{ prompt: A, assertions: ['Is polite'] }])],
  ['tests/jobs.json', json([{ query: 'A senior developer', expected_skills: ['Python'] }])],
  ['tests/routing.json', json([{ path: '/a', description: 'The first page' }])],
  ['skills/orders/evals/plan.json', json([{ query: 'from:shop.example label:Parcels', label: 'Post/Late' }])],
  ['tests/fixtures/triggers/broken.json', json(pair('should_trigger', true, false))],
  ['tests/fixtures/toy/evals/evals.json', json(pair('should_trigger', true, false))],
  ['tests/fixtures/orders/set.json', json(pair('should_trigger', true, false))],
  ['tests/fixtures/cases.json', json(pair('expected_skill', 'orders', 'refunds'))],
])('takes %s for no test', (path, text) => expect(read({ [path]: text })).toEqual([]));

describe('what is ambiguous', () => {
  const FILE = 'skills/orders/evals/triggers.json';
  const mapped = (more) => `tests:\n  - files: ${FILE}\n${more.map((line) => `    ${line}\n`).join('')}`;

  it.each([
    [
      pair('verdict', 'ours', 'theirs'),
      'not clear what',
      ['expect: verdict', 'positive: ours', 'negative: theirs'],
    ],
    [pair('expect', 'ours', 'theirs'), 'neither a known label', ['positive: ours', 'negative: theirs']],
    [pair('ok', true, false, 'said'), 'holds the request', ['query: said', 'expect: ok']],
    [pair('ok', true, false).map((one) => ({ ...one, skill: 'orders' })), 'not clear what', ['expect: ok']],
  ])('is reported, and read once it is mapped: %#', (rows, words, mapping) => {
    const before = read({ [FILE]: json(rows) });
    expect(before).toEqual(before.map(() => reported(`${words}.*"tests" in skilldesk.yaml`)));
    expect(before).not.toEqual([]);
    expect(read({ [FILE]: json(rows), 'skilldesk.yaml': mapped(mapping) })).toEqual([
      'A > orders',
      'B > not orders',
    ]);
    expect(read({ [FILE]: json(rows), 'skilldesk.yaml': `exclude: ${FILE}` })).toEqual([]);
  });

  it('a mapping brings in a file from anywhere', () => {
    const config = 'tests:\n  - { files: "qa/**/*.csv", query: said, skill: refunds, default: positive }';
    expect(read({ 'skilldesk.yaml': config, 'qa/a/b/c/log.csv': `said\n${B}\n` })).toEqual(['B > refunds']);
  });

  it.each([
    ['skills/orders/evals/set.jsonl', `${lines({ q: A, trigger: true })}{"q": `, 'not valid JSONL'],
    ['skills/orders/evals/set.jsonl', '', 'holds no case'],
    ['skills/orders/evals/set.csv', `should_trigger,prompt\ntrue,${A}, please\n`, 'More cells'],
    [
      'skills/orders/evals/set.csv',
      Buffer.from(`\uFEFFshould_trigger,prompt\ntrue,${A}\n`, 'utf16le'),
      'not UTF-8',
    ],
    ['evals/all.jsonl', `${lines({ q: A, expected_skill: 'orders' })}{"q": `, 'not valid JSONL'],
    ['evals/triggers.json', json(pair('should_trigger', true, false)), 'belongs to no skill'],
    ['evals/track/prompt.md', '', 'no "prompt"'],
    ['skills/orders/evals/track/prompt.md', A, 'no "graders"'],
  ])('%s is reported: %#', (path, content, words) =>
    expect(read({ [path]: content })).toEqual([reported(words)]),
  );
});

describe('claude plugin eval', () => {
  const caseIn = (folder, more = '', pattern = 'refunds') => ({
    [`${folder}/prompt.md`]: B,
    [`${folder}/graders/fires.md`]: `---\ntype: tool_used\ntool: Skill\ninput_match: ${pattern}\n${more}---\n`,
  });
  const manifest = (evals) => ({
    '.claude-plugin/plugin.json': json({ name: 'shop', experimental: { evals } }),
  });

  it.each([
    [caseIn('evals/money/eu/back'), ['B > refunds']],
    [{ ...manifest('quality/checks'), ...caseIn('quality/checks/back') }, ['B > refunds']],
    [{ ...manifest(['./evals/a']), ...caseIn('evals/a/back') }, ['B > refunds']],
    [caseIn('evals/back', 'min: 0\nmax: 0\n'), ['B > not refunds']],
    [caseIn('evals/back', 'min: 0\n'), ['orders eval back']],
    [caseIn('evals/back', '', 'orders|refunds'), ['B > orders|refunds', 'orders eval back']],
  ])('%#', (files, expected) => expect(read(files)).toEqual(expected));
});

it('finds pytest files among scripts, but no tool that is named like one', () => {
  expect(
    read({
      'skills/orders/scripts/test_parse.py': 'def test_a():\n    assert 1',
      'skills/orders/scripts/test_connection.py':
        'import sys\ndef test_connection(url): pass\ntest_connection(sys.argv[1])',
    }),
  ).toEqual(['orders unit test_a']);
});
