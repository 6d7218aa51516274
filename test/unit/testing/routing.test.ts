import { describe, expect, it } from 'vitest';
import { metricsOf } from '../../../server/src/testing/metrics';
import { countRequests } from '../../../server/src/testing/requests';
import { runCases } from '../../../server/src/testing/run';
import { stubbedModel } from '../../support/model';
import { fail, neverAnswer, routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { allCases, registryOnDisk, resultsOf, SHOP } from './support';

const PARCEL = 'Track my parcel shipment, order number 7';
const RAIN = 'Weather forecast: rain and wind?';

function shop(routing, more = {}) {
  return registryOf({ ...SHOP, 'orders/tests/skilltest.yaml': JSON.stringify({ routing }), ...more });
}

const statusesOf = (results) => results.map(({ status }) => status);

describe('offline', () => {
  it('judges each kind of expectation against the whole registry', async () => {
    const cases = [PARCEL, RAIN].flatMap((query) =>
      ['orders', 'weather', 'other', 'none'].map((expect) => ({ query, expect })),
    );
    expect(statusesOf(await resultsOf(shop(cases), { trustEstimate: true })).join(' ')).toBe(
      'passed failed failed failed failed passed passed failed',
    );
  });

  it('says who took the query and where its description is', async () => {
    const [result] = await resultsOf(shop([{ query: RAIN }]));
    expect(result.message).toContain('"weather" took this request instead of "orders"');
    expect(result.rival).toEqual({ name: 'weather', file: '/project/weather/SKILL.md', line: 3 });
  });

  it('skips what is too close to call, and what rests on earlier turns', async () => {
    const twin = { 'orderz/SKILL.md': SHOP['orders/SKILL.md'].replace('name: orders', 'name: orderz') };
    const results = await resultsOf(
      shop([{ query: 'Track my parcel' }, { query: RAIN, history: ['My parcel'] }], twin),
    );
    expect(statusesOf(results)).toEqual(['skipped', 'skipped']);
    expect(metricsOf(results)).toMatchObject({ precision: null, recall: null });
  });

  it('says so when the expected skill is never offered', async () => {
    const disabled = { 'orders/SKILL.md': skillFile('orders', 'Track a parcel.', 'enabled: false') };
    const [result] = await resultsOf(shop([{ query: PARCEL }], disabled));
    expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining('enabled: false') });
  });

  it('errors on a skill that does not exist', async () => {
    expect(statusesOf(await resultsOf(shop([{ query: PARCEL, expect: 'gone' }])))).toEqual(['errored']);
  });

  it("runs one registry's cases on another", async () => {
    const other = registryOf({
      ...SHOP,
      'orders/SKILL.md': skillFile('orders', 'Bake bread.'),
      'post/SKILL.md': skillFile('post', PARCEL),
    });
    const { results } = await runCases(other, allCases(shop([{ query: PARCEL }])));
    expect(results).toMatchObject([{ doubt: true, routing: { chosen: 'post' } }]);
  });
});

describe('with a model', () => {
  it.each([
    ['orders', 'orders refunds orders', 'passed', 'orders'],
    ['orders', 'refunds orders refunds', 'failed', 'refunds'],
    ['orders', 'orders none', 'passed', 'orders'],
    ['other', 'orders none', 'failed', 'orders'],
    ['other', 'orders refunds refunds', 'passed', 'refunds'],
    ['none', 'none none weather', 'passed', null],
    ['orders', 'invented', 'failed', '(unlisted)'],
  ])('expecting %s and given %s, a case has %s', async (expected, choices, status, chosen) => {
    const answers = choices.split(' ');
    const { engines } = await stubbedModel((request) => routeTo(request, answers.shift()));
    const results = await resultsOf(shop([{ query: 'q', expect: expected }]), {
      engines,
      runs: answers.length,
    });
    expect(results).toMatchObject([{ status, routing: { chosen } }]);
  });

  it('compares arguments, and a wrong one is no routing miss', async () => {
    const { engines } = await stubbedModel((request) => routeTo(request, 'orders', { id: 7 }));
    const results = await resultsOf(shop([7, 8].map((id) => ({ query: PARCEL, arguments: { id } }))), {
      engines,
    });
    expect(results).toMatchObject([
      { status: 'passed', trace: { arguments: { id: 7 } } },
      {
        status: 'failed',
        message: expect.stringContaining('Expected "id" to be 8'),
        tally: { right: 0, runs: 3 },
      },
    ]);
    expect(metricsOf(results)).toMatchObject({
      recall: 1,
      arguments: { rate: 0.5 },
      tokens: { input: 1200 },
    });
  });

  it('makes the requests that it announced, and none of them again unless told to', async () => {
    const { engines, stub } = await stubbedModel((request) => routeTo(request, 'orders', { id: 7 }));
    const registry = shop([{ query: 'a' }, { query: PARCEL, arguments: { id: 7 } }]);
    expect(countRequests(registry, allCases(registry), { engines })).toBe(9);
    const totals = [];
    for (const cache of ['use', 'use', 'bypass']) {
      await resultsOf(registry, { engines, cache });
      totals.push(stub.requests.length);
    }
    expect(totals).toEqual([9, 9, 18]);
  });

  it('hides the example under test from the model', async () => {
    const { engines, stub } = await stubbedModel((request) => routeTo(request, 'orders'));
    const examples = 'usage: [Parcels]\nexamples: [{ query: first example }, { query: second example }]';
    await resultsOf(registryOf({ 'orders/SKILL.md': skillFile('orders', 'Track.', examples) }), {
      engines,
      runs: 1,
    });
    const { system } = stub.requests.find(({ last }) => last.includes('first example'));
    expect([system.includes('first example'), system.includes('second example')]).toEqual([false, true]);
  });

  it.each([
    ['a failing server', () => fail(500), 'Scripted failure'],
    ['a malformed reply', () => 'I would rather not say.', 'could not be understood'],
    ['a timeout', neverAnswer, 'timed out'],
  ])('takes %s for an error, never for a miss or a pass', async (_, script, cause) => {
    const { engines } = await stubbedModel(script, script === neverAnswer ? { timeoutSeconds: 0.05 } : {});
    const results = await resultsOf(shop([{ query: PARCEL }, { query: RAIN, expect: 'none' }]), { engines });
    expect(statusesOf(results)).toEqual(['errored', 'errored']);
    expect(results[0].message).toContain(cause);
    expect(metricsOf(results)).toMatchObject({ recall: null, falseNegatives: 0 });
    expect(results[0].trace.calls[0].prompt).toContain(PARCEL);
  });

  it('stops asking after a refused key', async () => {
    const { engines, stub } = await stubbedModel(() => fail(401));
    const results = await resultsOf(shop([{ query: 'a' }, { query: 'b' }]), { engines, concurrency: 1 });
    expect([...statusesOf(results), stub.requests.length]).toEqual(['errored', 'errored', 1]);
  });

  it('keeps to its limit, and keeps finished results when cancelled', async () => {
    const controller = new AbortController();
    const { engines, stub } = await stubbedModel((request) => {
      if (request.last.includes('quick')) return routeTo(request, 'orders');
      if (stub.requests.length === 3) controller.abort();
      return neverAnswer();
    });
    const registry = shop(['quick', 'slow 1', 'slow 2', 'slow 3'].map((query) => ({ query })));
    const started = [];
    const options = {
      engines,
      runs: 1,
      concurrency: 2,
      signal: controller.signal,
      onStart: ({ name }) => started.push(name),
    };
    const run = await runCases(registry, allCases(registry), options);
    expect(started).toEqual(['quick', 'slow 1', 'slow 2']);
    expect([run.isCancelled, ...statusesOf(run.results)]).toEqual([
      true,
      'passed',
      'skipped',
      'skipped',
      'skipped',
    ]);
  });
});

describe('end to end', () => {
  const registry = () =>
    registryOnDisk({
      ...SHOP,
      'orders/main.js':
        'console.log(JSON.stringify({ code: JSON.parse(process.argv[2]).id === 7 ? 200 : 404 }))',
      'orders/tests/skilltest.yaml': JSON.stringify({ e2e: [{ query: PARCEL, output: { code: 200 } }] }),
    });

  it.each([
    ['orders', { id: 7 }, 'passed', ''],
    ['orders', { id: 8 }, 'failed', 'but it is 404'],
    ['orders', { id: '7' }, 'failed', 'wrong arguments'],
    ['refunds', {}, 'failed', '"refunds" took'],
  ])('runs the script with what the model gave: %s %j', async (skill, values, status, words) => {
    const { engines } = await stubbedModel((request) => routeTo(request, skill, values));
    expect(await resultsOf(registry(), { engines })).toMatchObject([
      { status, message: expect.stringContaining(words) },
    ]);
  });

  it('is skipped without a model', async () => {
    expect(statusesOf(await resultsOf(registry()))).toEqual(['skipped']);
  });
});
