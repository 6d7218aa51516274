import { expect, it } from 'vitest';
import { stubbedModel } from '../../support/model';
import { answer } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { resultsOf } from './support';

function notes(evalCase, more = {}) {
  const evals = [{ id: 1, prompt: 'Write the notes.', expectations: ['title', 'date'], ...evalCase }];
  return registryOf({
    'notes/SKILL.md': skillFile('notes', 'Write notes.', '', 'Start with a title.\n'),
    'notes/references/form.md': 'THE FORM',
    'notes/.env': 'PRIVATE',
    'notes/evals/evals.json': JSON.stringify({ skill_name: 'notes', evals }),
    'notes/evals/files/talk.txt': 'THE TALK',
    'other/SKILL.md': skillFile('other', 'PRIVATE'),
    ...more,
  });
}

/** The judge passes an expectation whose word is in the answer. */
function playing(answerer, choice = {}) {
  return stubbedModel((request) => {
    if (!request.system.startsWith('You grade')) return answerer(request);
    const material = JSON.parse(request.last);
    const verdict =
      material.expectation === 'runs'
        ? 'needs_tools'
        : material.answer.includes(material.expectation)
          ? 'pass'
          : 'fail';
    return answer(request, { evidence: `Saw ${material.answer}`, verdict });
  }, choice);
}

it('grades each expectation with evidence', async () => {
  const { engines } = await playing(() => 'a title');
  const [result] = await resultsOf(notes({}), { engines });
  expect(result).toMatchObject({
    status: 'failed',
    message: '1 of 2 expectations were not met.\n✗ date (Saw a title)',
  });
  expect(result.trace.grades.map(({ passed }) => passed)).toEqual([true, false]);
});

it.each([
  [{ expected_anchors: ['A-1'] }, 'title and date', 'skipped', '"expected_anchors"'],
  [{ forbiddenTools: ['Bash'] }, 'title and date', 'skipped', '"forbidden_tools"'],
  [{ expect: { tool_calls: 2 } }, 'title and date', 'skipped', '"expected_tool_calls"'],
  [{ must_not_call: ['Bash'] }, 'title and date', 'skipped', '"must_not_call"'],
  [{ expected_decision: 'approve' }, 'title and date', 'skipped', '"expected_decision"'],
  [{ required_sections: ['Actions'] }, 'title and date', 'skipped', '"required_sections"'],
  [{ expected_release_notes: ['Fixes A'] }, 'title and date', 'skipped', '"expected_release_notes"'],
  [{ why_expected: 'It is asked for' }, 'title and date', 'passed', ''],
  [{ files_expected: ['notes.md'] }, 'title and date', 'skipped', '"files_expected"'],
  [{ should_trigger_reason: 'Asks for notes', required_tools: ['Read'] }, 'title and date', 'passed', ''],
  [{ expected_anchors: ['A-1'] }, 'a title', 'failed', '1 of 2'],
  [{ expected_anchors: [], tags: ['easy'], run_modes: ['quick'] }, 'title and date', 'passed', ''],
])('passes no eval on a part of what it expects: %j, answered %j', async (more, reply, status, words) => {
  const { engines } = await playing(() => reply);
  expect(await resultsOf(notes(more), { engines })).toMatchObject([
    { status, message: expect.stringContaining(words) },
  ]);
});

it.each([
  [{ expected_anchors: ['A-1'] }, 'skipped'],
  [{ must_contain: ['a signature'] }, 'skipped'],
  [{ rubric: ['Is signed'] }, 'skipped'],
  [{ expected_skill: 'notes', expected_output: 'Some notes.' }, 'passed'],
])('holds to that beside a case that cannot be read: %j', async (more, status) => {
  const { engines } = await playing(() => 'title');
  const evals = [
    { prompt: 'Write the notes.', expectations: ['title'], ...more },
    { expectations: ['date'] },
  ];
  const registry = notes({}, { 'notes/evals/evals.json': JSON.stringify({ skill_name: 'notes', evals }) });
  expect(await resultsOf(registry, { engines })).toMatchObject([{ status }, { status: 'errored' }]);
});

it.each([[['runs', 'date']], [['date', 'runs']]])(
  'fails on one unmet of %j, though the other needs tools',
  async (expectations) => {
    const { engines } = await playing(() => 'a title');
    const [result] = await resultsOf(notes({ expectations }), { engines, alsoWithoutSkill: true });
    expect(result).toMatchObject({
      status: 'failed',
      message:
        '1 of 2 expectations were not met.\n✗ date (Saw a title)\nNot graded, as it needs other tools: runs',
    });
    expect(result.gain).toBeUndefined();
  },
);

it.each([
  '',
  '<reasoning>title and date',
  'None of our servers are available right now.',
  'Sorry, the model is currently overloaded. Please try again later.',
  'Error: 503 Service Unavailable',
  'Rate limit exceeded.',
  '服务器繁忙，请稍后再试。',
  { text: 'title and date', finish: 'length' },
  { text: 'title and date', finish: 'content_filter' },
  { calls: [{ name: 'report_missing_tool', input: { tool: 'ff' } }], finish: 'length' },
])('neither grades nor caches the answer %j', async (reply) => {
  const replies = [reply, 'title and date'];
  const { engines } = await playing(() => replies.shift());
  for (const status of ['errored', 'passed'])
    expect(await resultsOf(notes({}), { engines, cache: 'use' })).toMatchObject([{ status }]);
});

it.each([
  ['Write a notice of the outage.', 'Our service is unavailable: title and date'],
  ['Write the notes.', 'The service is available again: title and date'],
  ['Write the notes.', 'A title and date for the talk on why the server is busy.'],
])('grades %j answered by %j', async (prompt, reply) => {
  const { engines } = await playing(() => reply);
  expect(await resultsOf(notes({ prompt }), { engines })).toMatchObject([{ status: 'passed' }]);
});

it("lets the model read the skill's files and the case's, and nothing else", async () => {
  const paths = [
    'references/form.md',
    'evals/files/talk.txt',
    'evals/evals.json',
    '.env',
    '../other/SKILL.md',
  ];
  const { engines, stub } = await playing(({ messages }) =>
    messages.length > 1
      ? 'title and date'
      : { calls: paths.map((path) => ({ name: 'read_file', input: { path } })) },
  );
  const [result] = await resultsOf(notes({ files: ['evals/files/talk.txt'] }), { engines });
  const given = stub.requests[1].messages
    .filter(({ role }) => role === 'tool')
    .map(({ text }) => text.slice(0, 8));
  expect(given).toEqual(['THE FORM', 'THE TALK', 'Refused.', 'Refused.', 'Refused.']);
  expect(stub.requests[0].system).toContain('Start with a title.');
  expect(JSON.stringify(stub.requests[0].body)).not.toMatch(/evals\.json|\.env|\bdate\b/);
  expect(result.status).toBe('passed');
});

it('puts the files in the prompt of a model without tools', async () => {
  const { engines, stub } = await playing(() => 'title and date', { toolCalls: false });
  expect(await resultsOf(notes({ files: ['files/talk.txt'] }), { engines })).toMatchObject([
    { status: 'passed' },
  ]);
  expect(stub.requests[0].system).toMatch(/THE FORM[^]*THE TALK/);
});

it('takes the tool away from a model that reads in circles', async () => {
  const call = { name: 'read_file', input: { path: 'references/form.md' } };
  const { engines, stub } = await playing(({ tools }) =>
    tools.length > 0 ? { calls: [call] } : 'title and date',
  );
  expect(await resultsOf(notes({}), { engines })).toMatchObject([{ status: 'passed' }]);
  expect(stub.requests[2].system).toContain('THE FORM');
});

it('shows what the skill adds', async () => {
  const { engines } = await playing(({ system }) =>
    /Start with a title|form\.md/.test(system) ? 'title and date' : 'a date',
  );
  const results = await resultsOf(notes({}), { engines, alsoWithoutSkill: true });
  expect(results).toMatchObject([{ status: 'passed', gain: { withSkill: 1, withoutSkill: 0.5 } }]);
});

it.each([
  [
    'the model gives up',
    {},
    { calls: [{ name: 'report_missing_tool', input: { tool: 'ffmpeg' } }] },
    'ffmpeg',
  ],
  ['the judge finds it', { expectations: ['runs', 'date'] }, 'a date', 'runs'],
  ['a file is no text', { files: ['in.png'] }, 'nothing', 'in.png'],
])('says that a case needs tools when %s', async (_, evalCase, reply, words) => {
  const { engines } = await playing(() => reply);
  const [result] = await resultsOf(notes(evalCase, { 'notes/in.png': Buffer.from([0x89, 0xff]) }), {
    engines,
  });
  expect(result).toMatchObject({
    status: 'skipped',
    message: expect.stringMatching(`needs a shell.*${words}`),
  });
});

it.each([
  ['a file is missing', { files: ['gone.txt'] }, () => 'title'],
  ['a file is outside the project', { files: ['../../outside.txt'] }, () => 'title'],
  ['the model never answers', {}, () => ({ calls: [{ name: 'read_file', input: { path: 'x' } }] })],
])('errors when %s', async (_, evalCase, answerer) => {
  const { engines } = await playing(answerer);
  const registry = notes(evalCase);
  registry.workspace.write('/outside.txt', 'PRIVATE');
  expect(await resultsOf(registry, { engines })).toMatchObject([{ status: 'errored' }]);
});

it("errors when the judge's reply is no verdict", async () => {
  const [{ engines }, { model: judge }] = await Promise.all([
    playing(() => 'title'),
    stubbedModel(() => 'Looks fine.'),
  ]);
  expect(await resultsOf(notes({}), { engines: { ...engines, judge } })).toMatchObject([
    { status: 'errored' },
  ]);
});

it('says when the model was offered only some of the files', async () => {
  const { engines } = await playing(() => 'a title and a date');
  const messageWith = async (count) => {
    const pages = Object.fromEntries(Array.from({ length: count }, (_, at) => [`notes/pages/${at}.md`, '']));
    return (await resultsOf(notes({}, pages), { engines }))[0].message;
  };
  expect(await messageWith(199)).not.toContain('200');
  expect(await messageWith(200)).toContain('only the first 200');
});
