import { describe, expect, it } from 'vitest';
import { OFFLINE } from '../../../server/src/engines/engines';
import { repeatRoute } from '../../../server/src/engines/routing/repeat';
import { parseTurns } from '../../../server/src/engines/routing/turns';
import { routerOf, stubbedModel } from '../../support/model';
import { answer, routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';

const skill = (name, description, more = '') => ({
  [`${name}/SKILL.md`]: skillFile(name, description, more),
});
const kitchen = {
  ...skill('bake-bread', 'Bakes sourdough bread. Use when asked for a loaf.', 'group: oven'),
  ...skill('bake-cake', 'Bakes a birthday cake.', 'group: oven'),
  ...skill('brew-tea', 'Brews green tea.', 'group: drinks'),
  ...skill('grind-coffee', 'Grinds coffee beans.', 'group: drinks'),
  ...skill('pickle-onions', 'Pickles onions in vinegar.'),
  ...skill('sharpen-knife', 'Sharpens a kitchen knife.'),
  ...skill('wash-dishes', '清洗碗碟和锅具。'),
};
const registry = registryOf(kitchen);
const query = 'Bake me a sourdough loaf';
const offered = (request) => Object.values(request.tools[0].parameters.properties)[0]['enum'];
const stages = ({ removed }) => Object.fromEntries(removed.map(({ name, stage }) => [name, stage]));

describe('filtering', () => {
  it('says which stage removed each skill', async () => {
    const troubled = registryOf({
      ...skill('retired', 'Bakes a sourdough loaf.', 'enabled: false'),
      ...skill('manual', 'Bakes a sourdough loaf.', 'disable-model-invocation: true'),
      ...skill('needy', 'Bakes a sourdough loaf.', 'dependencies: [skill:absent]'),
      ...skill('indirect', 'Bakes a sourdough loaf.', 'dependencies: [skill:needy, skill:indirect]'),
      ...skill('fine', 'Bakes a sourdough loaf.', 'dependencies: [skill:retired]'),
    });
    const result = await OFFLINE.router.route(troubled, { query, host: 'claude-code' });
    expect(stages(result)).toEqual({
      retired: 'disabled',
      manual: 'host',
      needy: 'needs',
      indirect: 'needs',
    });
    expect(result.candidates.map(({ name }) => name)).toEqual(['fine']);
  });

  it('refuses a request that is far too long', async () => {
    await expect(OFFLINE.router.route(registry, { query: 'bread '.repeat(20_000) })).rejects.toThrow(
      'longer than',
    );
  });
});

describe("reading the model's choice", () => {
  const decide = async (reply) => {
    const { model } = await stubbedModel(() => reply);
    const { decision } = await routerOf(model).route(registry, { query });
    return decision.kind === 'skill' ? decision.name : decision;
  };
  const call = (input, name = 'choose_skill') => ({ calls: [{ name, input }] });

  it.each([
    call({ skill: ' Brew-Tea ' }),
    call({}, 'brew-tea'),
    'Here you go:\n```json\n{"skill": "brew-tea"}\n```',
    '<think>Maybe {"skill": "bake-cake"}</think>{"skill": "brew-tea"}',
    '<tool_call>{"name": "choose_skill", "arguments": {"skill": "brew-tea"}}</tool_call>',
    '[{"function": "choose_skill", "arguments": {"skill": "brew-tea"}}]',
    '{"tool_calls": [{"function": {"name": "choose_skill", "arguments": "{\\"skill\\": \\"brew-tea\\"}"}}]}',
    '{"choose_skill": {"skill": "brew-tea"}}',
    '**Skill:** `brew-tea`.',
    '{"skill": "brew-tea"}\nI chose brew-tea for the leaves.',
    'Draft: {"skill": "none"}\nFinal answer: {"skill": "brew-tea"}',
    '<thinking>none</thinking>brew-tea',
  ])('takes a skill from %j', async (reply) => expect(await decide(reply)).toBe('brew-tea'));

  it.each([
    call({ skill: 'none' }),
    '{"skill": null}',
    'None.',
    'No skill fits this.',
    'None of the listed skills apply to this request.',
    'No suitable skill.',
    '没有合适的技能',
  ])('takes none from %j', async (reply) => expect(await decide(reply)).toEqual({ kind: 'none' }));

  it.each([call({ skill: 'fry-eggs' }), 'fry-eggs'])(
    'reports a skill that does not exist in %j',
    async (reply) => expect(await decide(reply)).toEqual({ kind: 'unknown', name: 'fry-eggs' }),
  );

  it.each([
    '',
    'First, feed your starter.',
    'I would not use brew-tea.',
    'No skill is better than brew-tea.',
    '{"skill": "brew',
    '<think>none',
    'None of our servers are available right now. Please try again later.',
    'None of the skills are available during the outage.',
    'None. The upstream service is down.',
    'No skill service could be reached',
    '没有匹配的渠道，请稍后再试',
    'service_unavailable',
    '{"error": "overloaded", "name": "ServiceUnavailable"}',
    '{"skill": "none"} or {"skill": "brew-tea"}',
    '{"skill": "none"} Make that brew-tea.',
    { calls: [...call({ skill: 'none' }).calls, ...call({ skill: 'brew-tea' }).calls] },
    '{"name": "choose_skill"}',
    call({}),
    call({ skill: 3 }),
    call({ skill: '' }),
  ])('never takes %j for none', (reply) =>
    expect(decide(reply)).rejects.toMatchObject({ kind: 'malformed' }),
  );
});

describe('strategies', () => {
  it('keeps the whole listing a fixed prefix, before the conversation', async () => {
    const { stub, model } = await stubbedModel((request) => routeTo(request, 'bake-bread'));
    const history = parseTurns('I am hungry\r\nassistant: What for?\nSomething warm?\n用户：面包');
    const result = await routerOf(model).route(registry, { query, history });
    await routerOf(model).route(registryOf(kitchen), { query: 'Something else' });
    const [first, second] = stub.requests;
    expect([second.system, second.tools]).toEqual([first.system, first.tools]);
    expect(first.system).toContain('清洗碗碟和锅具。');
    expect(first.messages).toEqual([
      { role: 'user', text: 'I am hungry' },
      { role: 'assistant', text: 'What for?\nSomething warm?' },
      { role: 'user', text: '面包' },
      { role: 'user', text: query },
    ]);
    expect(result).toMatchObject({ engine: 'model', reason: 'Scripted.', place: 1, inputTokens: 100 });
  });

  it('shows the model only what the host shows', async () => {
    const { stub, model } = await stubbedModel((request) => routeTo(request, 'none'));
    await routerOf(model).route(registry, { query, host: 'codex' });
    expect(stub.requests[0].system).toContain('bake-bread');
    expect(stub.requests[0].system).not.toContain('sourdough');
  });

  it('hides the example under test', async () => {
    const examples = `usage: [Baking]\nexamples: [{query: ${query}, use: true}, {query: Knead it, use: true}]`;
    const { stub, model } = await stubbedModel((request) => routeTo(request, 'none'));
    await routerOf(model).route(registryOf(skill('baker', 'Bakes.', examples)), { query, isTest: true });
    expect(stub.requests[0].system).toContain('Knead it');
    expect(stub.requests[0].system).not.toContain(query);
  });

  it('offers a shortlist of five', async () => {
    const { stub, model } = await stubbedModel((request) => routeTo(request, 'wash-dishes'));
    const result = await routerOf(model).route(registry, { query: '帮我清洗碗碟', strategy: 'shortlist' });
    expect(offered(stub.requests[0])).toHaveLength(6);
    expect(result.decision).toMatchObject({ kind: 'skill', name: 'wash-dishes' });
    expect(Object.values(stages(result))).toEqual(['shortlist', 'shortlist']);
  });

  it.each(['drinks', 'brew-tea'])('opens the group of "%s", with composite skills first', async (group) => {
    const grouped = registryOf({
      ...kitchen,
      ...skill('tea-party', 'Hosts a tea party.', 'group: drinks'),
      'tea-party/workflow.yaml': 'steps:\n  - skill: brew-tea\n',
    });
    const { stub, model } = await stubbedModel((request) => answer(request, { group, skill: 'brew-tea' }));
    const result = await routerOf(model).route(grouped, { query, strategy: 'groups' });
    expect(stub.requests.map(offered)).toEqual([
      ['oven', 'drinks', 'ungrouped', 'none'],
      ['tea-party', 'brew-tea', 'grind-coffee', 'none'],
    ]);
    expect(stages(result)['bake-cake']).toBe('group');
    expect(routerOf(model).countRequests(grouped, { strategy: 'groups' })).toBe(2);
  });

  it('exposes a model that always takes the first skill', async () => {
    const { model } = await stubbedModel((request) => routeTo(request, offered(request)[0]));
    const { runs, tally, result } = await repeatRoute(routerOf(model), registry, { query }, 8);
    expect(runs.map(({ place }) => place)).toEqual(Array(8).fill(1));
    expect(tally.length).toBeGreaterThan(2);
    expect(tally.flatMap((outcome) => outcome.runs)).toHaveLength(8);
    expect(result.decision).toEqual(tally[0].decision);
  });
});

describe('arguments', () => {
  const contract = {
    type: 'object',
    properties: {
      city: { type: 'string' },
      code: { type: 'string' },
      days: { type: 'integer' },
      unit: { enum: ['celsius', 'kelvin'] },
      hourly: { type: 'boolean' },
    },
    oneOf: [{ required: ['city'] }, { required: ['code'] }],
  };
  const fill = async (values, asked, parameters: object = contract) => {
    const weather = registryOf(skill('weather', 'Forecasts.', `parameters: ${JSON.stringify(parameters)}`));
    const { stub, model } = await stubbedModel((request) => routeTo(request, 'weather', values));
    const result = await routerOf(model).route(weather, {
      query: asked,
      history: parseTurns('I live in ＬＹＯＮ'),
    });
    return { stub, problems: result.arguments.problems.map(({ kind, path }) => `${kind} ${path}`.trim()) };
  };

  it.each([
    [{ city: 'Lyon', days: 3, unit: 'celsius', hourly: true }, 'The next three days?', []],
    [{ arguments: { city: '北京', days: 2 } }, '北京这两天的天气', []],
    [{ city: 'Lyon', days: '3' }, 'The next 3 days?', ['type days']],
    [{ city: 'Paris', days: 3 }, 'The next 13 days?', ['ungrounded city', 'ungrounded days']],
    [{ days: 1200 }, 'The next 1,200 days?', ['missing']],
  ])('checks %j against "%s"', async (values, asked, expected) => {
    const { stub, problems } = await fill(values, asked);
    expect(problems).toEqual(expected);
    expect(stub.requests[1].tools[0].parameters).not.toHaveProperty('oneOf');
  });

  it('keeps the choice when the contract is broken', async () => {
    const { stub, problems } = await fill({}, 'Rain?', {
      type: 'object',
      properties: { city: { $ref: '#/nowhere' } },
    });
    expect(problems).toEqual(['invalid']);
    expect(stub.requests).toHaveLength(1);
  });
});
