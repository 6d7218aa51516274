import { describe, expect, it } from 'vitest';
import { withoutThinking } from '../../../server/src/engines/models/thinking';
import { grade } from '../../../server/src/testing/evals/judge';
import { draftSkill } from '../../../server/src/tuning/draft-skill';
import { draftTests } from '../../../server/src/tuning/draft-tests';
import { promptContextOf, rewrite } from '../../../server/src/tuning/rewrite';
import { routerOf, stubbedModel } from '../../support/model';
import { answer, routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';

const registry = registryOf({
  'tea/SKILL.md': skillFile(
    'tea',
    'Brews tea.',
    'parameters: {type: object, properties: {cups: {type: integer}}}',
  ),
});
const judge = async (model) => {
  const testCase = { prompt: 'Tea?', expectations: ['is polite'] } as never;
  return (await grade(model, testCase, { text: 'Yes', filesRead: [] }))[0].passed;
};
const lesson = {
  context: promptContextOf(registry, registry.skills),
  split: { training: [], heldOut: [] },
  descriptions: ['Brews tea.'],
  failures: [],
  rounds: [],
};

describe.each([
  ['route', { skill: 'none' }, (model) => routerOf(model).route(registry, { query: 'Tea?' })],
  ['judge', { evidence: 'Yes', verdict: 'pass' }, judge],
  [
    'drafted tests',
    { hits: ['Tea?'], nearMisses: [] },
    (model) => draftTests(registry, registry.skills[0], model),
  ],
  ['drafted skill', { name: 'cake', description: 'Bakes.' }, (model) => draftSkill(registry, 'Cake?', model)],
  ['rewrite', { rewrites: [{ name: 'tea', newDescription: 'Brews.' }] }, (model) => rewrite(model, lesson)],
])('a well-formed reply for %s', (_, input, use) => {
  async function ending(provider, finish) {
    const { model } = await stubbedModel(
      (request) => {
        const reply = answer(request, input);
        return { ...(typeof reply === 'string' ? { text: reply } : reply), finish };
      },
      { provider },
    );
    return use(model);
  }

  it.each([
    ['openai', 'length'],
    ['openai', 'content_filter'],
    ['openai', 'error'],
    ['openai', 'insufficient_system_resource'],
    ['anthropic', 'max_tokens'],
    ['anthropic', 'refusal'],
    ['anthropic', 'pause_turn'],
  ])('is refused when %s ends it with %s', (provider, finish) =>
    expect(ending(provider, finish)).rejects.toMatchObject({
      kind: 'cut-off',
      message: expect.stringContaining(finish),
    }),
  );

  it.each([null, 'eos', 'STOP'])('is taken when it ends with %s', (finish) =>
    expect(ending('openai', finish)).resolves.toBeDefined(),
  );
});

it('keeps the pick, and none of the arguments, when those were cut off', async () => {
  const { model } = await stubbedModel((request) =>
    request.system.includes('Give the arguments')
      ? { text: '{"cups": 2}', finish: 'length' }
      : routeTo(request, 'tea'),
  );
  const result = await routerOf(model).route(registry, { query: '2 teas' });
  expect(result.decision).toMatchObject({ name: 'tea' });
  expect(result.arguments).toEqual({
    values: {},
    problems: [{ path: '', kind: 'unanswered', message: expect.stringContaining('length') }],
  });
});

describe('a verdict', () => {
  const [PASS, FAIL] = ['pass', 'fail'].map((verdict) => JSON.stringify({ evidence: 'Yes', verdict }));
  const read = async (reply) => judge((await stubbedModel(() => reply)).model);

  it.each([
    `Draft: ${PASS}\nThat overlooks the tone. Final answer: ${FAIL}`,
    `${PASS}\n**Final verdict:**\n\`\`\`json\n${FAIL}\n\`\`\``,
    `草稿：${PASS}\n最终结论：${FAIL}`,
    `<think>${PASS}</think>${FAIL}`,
    `${PASS}</think>${FAIL}`,
    `<Thinking>${PASS}</Thinking>\n<reasoning>${PASS}</reasoning>${FAIL}`,
    `[THINK]${PASS}[/THINK]${FAIL}`,
    `<|channel|>analysis<|message|>${PASS}<|end|><|channel|>final<|message|>${FAIL}`,
    `{"evidence": "Other words", "verdict": "fail"} ${FAIL}`,
    `The answer was {"tea": true}. ${FAIL} I hope that helps.`,
  ])('is the final one in %j', async (reply) => expect(await read(reply)).toBe(false));

  it.each([
    `${PASS}\n${FAIL}`,
    `${FAIL} A good answer would get ${PASS}`,
    `${FAIL} This is not final: ${PASS}`,
    `${PASS} Final: {"evidence": "No", "verdict": "FAILED"}`,
    `${PASS} {"evidence": "No", "verd`,
    `${PASS} It fails, though.`,
    `${PASS} Wait, that is wrong.`,
    `Draft: ${PASS}`,
    `<reasoning>${PASS}`,
    `Let me see. <think>${PASS}`,
    { calls: [PASS, FAIL].map((input) => ({ name: 'answer', input: JSON.parse(input) })) },
  ])('is in doubt in %j', (reply) => expect(read(reply)).rejects.toMatchObject({ kind: 'malformed' }));
});

it('keeps tags that are part of an answer', () => {
  const text = 'Put this in the prompt: <reasoning>Go step by step.</reasoning>';
  expect(withoutThinking(text)).toBe(text);
});
