import { expect, test } from 'vitest';
import { draftSkill } from '../../../server/src/tuning/draft-skill';
import { draftTests } from '../../../server/src/tuning/draft-tests';
import { stubbedModel } from '../../support/model';
import { answer } from '../../support/model-stub';
import { routingTests, SHOP, shopModel, shopSkill } from '../../support/shop';
import { registryOf } from '../../support/skills';

async function draft(files, name, reply) {
  const { model, stub } = await stubbedModel((request) => answer(request, reply));
  const registry = registryOf(files);
  return { cases: await draftTests(registry, registry.named(name)[0], model), request: stub.requests[0] };
}

test('near misses are aimed at real rivals, and repeats, blanks and invented rivals are dropped', async () => {
  const files = { ...SHOP, 'skills/shop-help/tests/skilltest.yaml': routingTests(['Refund my lamp']) };
  const { cases, request } = await draft(files, 'shop-help', {
    hits: ['refund my lamp!', 'Money\nback please', 'money back, please', ' '],
    nearMisses: [
      { query: 'Where is it?', rival: 'order-help' },
      { query: 'Cancel my plan', rival: 'invented' },
      { query: 'Money back please' },
    ],
  });
  expect(cases).toEqual([
    { query: 'Money back please', shouldTrigger: true },
    { query: 'Where is it?', shouldTrigger: false, rival: 'order-help' },
    { query: 'Cancel my plan', shouldTrigger: false },
  ]);
  expect(JSON.parse(request.last.split('\n')[0]).rivals.map(({ name }) => name)).toEqual(['order-help']);
});

test("a draft that contradicts another skill's test is dropped, and one that agrees is kept", async () => {
  const files = {
    ...SHOP,
    'skills/order-help/tests/skilltest.yaml': `routing:
  - query: Where is it?
  - query: Track my lamp
  - { query: Refund me, expect: shop-help }
  - { query: Money back, expect: shop-help }
  - { query: Tell a joke, expect: none }
  - { query: Send it back, history: [{ user: My parcel is late. }] }
`,
  };
  const { cases } = await draft(files, 'shop-help', {
    hits: ['where is it', 'Refund me', 'Send it back'],
    nearMisses: [
      { query: 'Money back' },
      { query: 'Tell a joke', rival: 'order-help' },
      { query: 'Track my lamp' },
    ],
  });
  expect(cases.map(({ query }) => query)).toEqual(['Refund me', 'Send it back', 'Track my lamp']);
});

test.each([
  ['把 PDF 文件转换成表格。用户需要提取表格时使用。', true],
  ['Turns a PDF into a table. Use when the user says 提取表格 or asks for a table.', false],
])('for "%s", Chinese is asked for: %s', async (description, isChinese) => {
  const files = { 'a/SKILL.md': shopSkill('a', description) };
  const { request } = await draft(files, 'a', { hits: ['one'], nearMisses: [] });
  expect(request.system.includes('in Chinese')).toBe(isChinese);
});

test('a drafted skill gets a name that hosts accept', async () => {
  const { model } = await stubbedModel(shopModel());
  expect(await draftSkill(registryOf(SHOP), 'Wrap it as a present', model)).toEqual({
    name: 'gift-wrapping',
    description: 'Wraps gifts. Use when one is sent.',
  });
});

test('a skill is drafted without a pattern in the schema, which llama.cpp would refuse', async () => {
  const { model, stub } = await stubbedModel(shopModel());
  await draftSkill(registryOf(SHOP), 'Wrap it as a present', model);
  expect(stub.requests.map(({ body }) => JSON.stringify(body).includes('"pattern"'))).toEqual([false]);
});

test('a rival that the description names is included, though it shares no word', async () => {
  const files = {
    'pdf/SKILL.md': shopSkill('pdf', 'Extracts tables from documents. Not for scans (use ocr).'),
    'ocr/SKILL.md': shopSkill('ocr', 'Recognises handwriting in photos.'),
  };
  const { cases } = await draft(files, 'pdf', {
    hits: ['one'],
    nearMisses: [{ query: 'two', rival: 'ocr' }],
  });
  expect(cases[1].rival).toBe('ocr');
});

test('a test file that cannot be read costs no request', async () => {
  const { model, stub } = await stubbedModel(shopModel());
  const registry = registryOf({ ...SHOP, 'skills/shop-help/tests/skilltest.yaml': 'routing: [' });
  await expect(draftTests(registry, registry.named('shop-help')[0], model)).rejects.toThrow('cannot be read');
  expect(stub.requests).toEqual([]);
});
