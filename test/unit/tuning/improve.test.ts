import { describe, expect, test, vi } from 'vitest';
import { changesFor } from '../../../server/src/tuning/accept';
import { enginesWith, stubbedModel } from '../../support/model';
import { Improver } from '../../../server/src/tuning/improve';
import { split } from '../../../server/src/tuning/split';
import { routingCasesOf } from '../../../server/src/tuning/description-tester';
import { applyEdits } from '../../../server/src/base/source';
import { fail, routeTo } from '../../support/model-stub';
import {
  FILE,
  isRouting,
  REFUND_QUERIES,
  rewriteAs,
  routeByWords,
  routingTests,
  SHARP,
  SHOP,
  shopModel,
  shopSkill,
  TESTED_SHOP,
  TESTS,
  VAGUE,
} from '../../support/shop';
import { registryOf, ROOT } from '../../support/skills';

const tested = registryOf(TESTED_SHOP);
const heldOutQueries = split(routingCasesOf(tested, tested.skills), '').heldOut.map(({ query }) => query);

async function improve(script, files = TESTED_SHOP, names = ['shop-help'], signal?) {
  let answered = 0;
  const { model, stub } = await stubbedModel((request) => {
    const reply = script(request);
    if (!reply.status) answered++;
    return reply;
  });
  const registry = registryOf(files);
  const skills = names.flatMap((name) => registry.named(name));
  const improver = new Improver(registry, skills, { engines: enginesWith(model), runs: 1, signal });
  const { plan } = improver;
  const rounds = [];
  const outcome = await improver.improve((round) => rounds.push(round));
  const prompts = stub.requests
    .filter((request) => !isRouting(request))
    .map(({ body }) => JSON.stringify(body));
  expect(answered).toBeLessThanOrEqual(plan.maxRequests);
  return { outcome, rounds, prompts, registry };
}

test.each([
  ['no target host can read', `\n${shopSkill('shop-help', VAGUE)}`, /No target host/],
  ['is disabled', shopSkill('shop-help', `${VAGUE}\nenabled: false\nusage: [Refunds]`), /enabled: false/],
])('spends no request on a skill that %s', async (_, text, reason) => {
  const script = vi.fn(shopModel([SHARP]));
  await expect(improve(script, { ...TESTED_SHOP, [FILE]: text })).rejects.toThrow(reason);
  expect(script).not.toHaveBeenCalled();
});

test('rewrites a description that is itself why the skill is dropped', async () => {
  const text = shopSkill('shop-help', `${VAGUE} ${'More. '.repeat(200)}`);
  const files = { ...TESTED_SHOP, [FILE]: text, 'skilldesk.yaml': 'hosts: [claude-api]\n' };
  expect((await improve(shopModel([SHARP]), files)).outcome.kind).toBe('better');
});

test('proposes a rewrite with its figures, and changes nothing', async () => {
  const { outcome, prompts, registry } = await improve(shopModel([SHARP]));
  expect(outcome).toMatchObject({
    kind: 'better',
    rewrites: [{ name: 'shop-help', before: VAGUE, after: SHARP }],
    before: { heldOut: { passed: 4, total: 8 }, training: { passed: 6, total: 12 }, overlaps: 1 },
    after: { heldOut: { passed: 8, total: 8 }, training: { passed: 12, total: 12 }, overlaps: 0 },
    // Four flips in one run each could be luck.
    isNoise: true,
  });
  expect(prompts).toHaveLength(1);
  expect(registry.workspace.read(`${ROOT}/${FILE}`).text).toBe(SHOP[FILE]);
});

test('no held-out query reaches the writer, not even through its own earlier rewrite', async () => {
  const lucky = `Helps a customer. Use when they say "${heldOutQueries.at(-1)}".`;
  const { prompts } = await improve(shopModel([lucky], [`${VAGUE} Always.`]));
  expect(prompts).toHaveLength(5);
  for (const query of heldOutQueries) expect(prompts.join()).not.toContain(query);
  for (const query of REFUND_QUERIES.filter((one) => !heldOutQueries.includes(one)))
    expect(prompts[0]).toContain(query);
});

test('a rewrite that fixes only the training cases is not proposed', async () => {
  const overfitted = (request) => {
    if (!isRouting(request)) return rewriteAs(request, [`${VAGUE} Memorised.`]);
    const isLearnt = request.system.includes('Memorised') && !heldOutQueries.includes(request.last);
    return isLearnt && request.last.includes('refund')
      ? routeTo(request, 'shop-help')
      : routeByWords(request);
  };
  const { outcome, rounds } = await improve(overfitted);
  expect(rounds[1].score.training.passed).toBe(12);
  expect(outcome.kind).toBe('nothing-better');
});

describe('a rewrite is rejected, and the writer is told why', () => {
  const rivalTests = {
    'skills/order-help/tests/skilltest.yaml': routingTests(['Is my purchase on its way?']),
  };
  test.each([
    ['over a host limit', `${SHARP} ${'More. '.repeat(200)}`, /limit of 1024 characters/],
    ['with a new warning', `${SHARP} ${'1, '.repeat(150)}`, /tokens/],
    [
      "breaking a rival's test",
      `${SHARP} A purchase, any purchase, every purchase.`,
      /test of order-help fail/,
    ],
  ])('%s', async (_, bad, reason) => {
    const { outcome, rounds, prompts } = await improve(shopModel([bad], [SHARP]), {
      ...TESTED_SHOP,
      ...rivalTests,
    });
    expect(rounds[1].rejection).toMatch(reason);
    expect(prompts[1]).toMatch(reason);
    expect(outcome).toMatchObject({ round: 2, rewrites: [{ after: SHARP }], rivalCases: 1 });
  });
});

test('sharpens both sides of an overlap at once', async () => {
  const tracking = 'Tracks a parcel and gives its delivery date. Use when someone waits for a parcel.';
  const { outcome } = await improve(shopModel([tracking, SHARP]), TESTED_SHOP, ['order-help', 'shop-help']);
  expect(outcome).toMatchObject({
    rewrites: [{ name: 'order-help', after: tracking }, { after: SHARP }],
    after: { overlaps: 0 },
  });
});

test('one side of an overlap does not pay for the gain of the other', async () => {
  const files = {
    ...TESTED_SHOP,
    'skills/order-help/tests/skilltest.yaml': routingTests(['Is my purchase on its way?']),
  };
  const tracking = 'Tracks a parcel and gives its delivery date. Use when someone waits for a parcel.';
  const { outcome, rounds } = await improve(shopModel([tracking, SHARP]), files, ['order-help', 'shop-help']);
  expect([outcome.kind, rounds[1].rejection]).toEqual([
    'nothing-better',
    'Fewer tests of order-help would pass.',
  ]);
});

test('says when there is nothing to fix, or too few cases to tell', async () => {
  const { outcome, prompts } = await improve(shopModel(), {
    ...TESTED_SHOP,
    [FILE]: shopSkill('shop-help', SHARP),
  });
  expect([outcome.kind, prompts]).toEqual(['nothing-to-fix', []]);
  const few = { ...SHOP, [TESTS]: routingTests(REFUND_QUERIES.slice(0, 8)) };
  await expect(improve(shopModel([SHARP]), few)).rejects.toThrow('too few routing cases');
});

test('a model that fails is an error, never a miss', async () => {
  await expect(improve(() => fail(401))).rejects.toThrow('API key');
});

test('a case that could not be measured at first is no gain later', async () => {
  const shop = shopModel([SHARP]);
  const isUnlucky = (request) =>
    request.messages[0].text === heldOutQueries[0] && request.system.includes(VAGUE);
  const { outcome } = await improve((request) => (isUnlucky(request) ? fail(400) : shop(request)));
  expect(outcome).toMatchObject({ before: { heldOut: { total: 7 } }, after: { heldOut: { total: 7 } } });
  expect(outcome.unmeasured).toEqual([expect.stringContaining('leave out 1 case that')]);
});

describe('what could not be measured is never counted', () => {
  const theirs = ['Where is parcel 1?', 'Where is parcel 2?', 'Where is parcel 3?'].map(
    (query) => `${query} Any delivery?`,
  );
  const files = { ...TESTED_SHOP, 'skills/order-help/tests/skilltest.yaml': routingTests(theirs) };
  const refusing =
    (isRefused, shop = shopModel([SHARP])) =>
    (request) =>
      isRefused(request) ? fail(429) : shop(request);

  test.each([3, 1])("%d of the rival's 3 cases are refused", async (count) => {
    const { outcome } = await improve(
      refusing(({ last }) => theirs.slice(0, count).includes(last)),
      files,
    );
    expect(outcome).toMatchObject({
      rivalCases: 3 - count,
      uncheckedRivalCases: count,
      unmeasured: [
        expect.stringMatching(`${count} cases? of other skills could not be measured.*rate limit`),
      ],
    });
  });

  test("a rival's case is refused only with the rewrite", async () => {
    const script = refusing(({ last, system }) => last === theirs[0] && system.includes(SHARP));
    expect((await improve(script, files)).outcome).toEqual({
      kind: 'nothing-better',
      unmeasured: [expect.stringContaining('5 of the rounds could not be measured')],
    });
  });

  test("a rival's case fails with the rewrite, and is refused without it", async () => {
    const shop = shopModel([SHARP]);
    const script = (request) =>
      request.last !== theirs[0]
        ? shop(request)
        : request.system.includes(SHARP)
          ? routeTo(request, 'shop-help')
          : fail(400);
    const { outcome, rounds } = await improve(script, files);
    expect([outcome.kind, rounds[1].isUnmeasured]).toEqual(['nothing-better', true]);
  });

  test.each([
    ['every training case', ({ last }) => !heldOutQueries.includes(last)],
    [
      'the training cases that would fail',
      ({ last }) => !heldOutQueries.includes(last) && last.includes('refund'),
    ],
  ])('refusing %s is not "nothing to fix"', async (_, isRefused) => {
    const apart = {
      ...TESTED_SHOP,
      [FILE]: shopSkill('shop-help', 'Hands money back. Use when a receipt is shown.'),
    };
    await expect(improve(refusing(isRefused), apart)).rejects.toThrow('rate limit');
  });

  test('one failed request does not cost the round', async () => {
    const shop = shopModel([SHARP]);
    let failures = 0;
    const isUnlucky = ({ last, system }) => last === theirs[0] && system.includes(SHARP) && failures++ === 0;
    const { outcome } = await improve((request) => (isUnlucky(request) ? fail(400) : shop(request)), files);
    expect(outcome).toMatchObject({ kind: 'better', round: 1, rivalCases: 3, unmeasured: [] });
  });

  test('a cancel keeps a better rewrite, and says what was not checked', async () => {
    const [shop, cancellation] = [shopModel([SHARP]), new AbortController()];
    const script = (request) => (theirs.includes(request.last) && cancellation.abort(), shop(request));
    expect((await improve(script, files, undefined, cancellation.signal)).outcome).toMatchObject({
      rewrites: [{ after: SHARP }],
      uncheckedRivalCases: 3,
      unmeasured: [expect.stringContaining('not checked'), expect.stringContaining('cancelled')],
    });
  });

  test('a rewrite that was measured outlives a later failure', async () => {
    const partly = (request) =>
      request.last === trainingRefund ? routeTo(request, 'none') : shopModel([SHARP])(request);
    const trainingRefund = REFUND_QUERIES.find((query) => !heldOutQueries.includes(query));
    let rewrites = 0;
    const { outcome } = await improve(refusing((request) => !isRouting(request) && ++rewrites > 1, partly));
    expect(outcome).toMatchObject({
      round: 1,
      unmeasured: [expect.stringMatching(/ended early.*rate limit/)],
    });
  });
});

test('can be cancelled', async () => {
  const cancellation = new AbortController();
  const script = (request) => (cancellation.abort(), routeByWords(request));
  await expect(improve(script, TESTED_SHOP, undefined, cancellation.signal)).rejects.toThrow(/abort/i);
});

describe('accepting', () => {
  const rewrite = {
    file: `${ROOT}/${FILE}`,
    name: 'shop-help',
    before: VAGUE,
    after: 'Refunds: #1 "choice"',
  };

  test('keeps comments and line ends', () => {
    const text = SHOP[FILE].replace('name:', '# Ours\nname:').replaceAll('\n', '\r\n');
    const [{ edits }] = changesFor(registryOf({ [FILE]: text }), [rewrite]);
    const edited = applyEdits(text, edits);
    expect(registryOf({ [FILE]: edited }).skills[0].description).toBe(rewrite.after);
    expect(edited.replace(/description: .*/, '')).toBe(text.replace(/description: .*/, ''));
  });

  test('refuses once the author has changed the description', () => {
    const registry = registryOf({ [FILE]: shopSkill('shop-help', 'My own words.') });
    expect(() => changesFor(registry, [rewrite])).toThrow('has changed since');
  });
});
