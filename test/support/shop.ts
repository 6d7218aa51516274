import { skillFile } from './files';
import { answer, routeTo, type StubRequest } from './model-stub';

// Two skills of a shop that claim the same requests, and a scripted model to work on them.

const ITEMS = ['lamp', 'kettle', 'sofa', 'boots', 'tent', 'desk', 'mixer', 'scarf', 'drill', 'radio'];
export const REFUND_QUERIES = ITEMS.map((item) => `I want a refund for the ${item} I bought`);
export const DELIVERY_QUERIES = ITEMS.map((item) => `When is the delivery of my ${item}?`);

export const VAGUE =
  'Answers questions about a purchase and its delivery. Use when a customer asks about a purchase.';
export const SHARP =
  'Explains the refund rules and starts a refund. Use when someone wants their money back.';

export const shopSkill = (name: string, description: string, body = 'Follow the steps.') =>
  skillFile(name, description, '', `${body}\n`);

export const FILE = 'skills/shop-help/SKILL.md';
export const TESTS = 'skills/shop-help/tests/skilltest.yaml';

export const SHOP = {
  'skills/order-help/SKILL.md': shopSkill(
    'order-help',
    'Answers customer questions about a purchase and its delivery. Use when the customer asks about their purchase.',
    'Look up the parcel and say when it will arrive.',
  ),
  [FILE]: shopSkill('shop-help', VAGUE, 'Check the receipt, then pay the money back.'),
};

/** A `tests/skilltest.yaml` of requests for the skill itself, and of requests for a rival. */
export function routingTests(own: string[], rival = '', theirs: string[] = []) {
  const cases = [...own.map((query) => ({ query })), ...theirs.map((query) => ({ query, expect: rival }))];
  return `routing:\n${cases.map((one) => `  - ${JSON.stringify(one)}\n`).join('')}`;
}

export const TESTED_SHOP = { ...SHOP, [TESTS]: routingTests(REFUND_QUERIES, 'order-help', DELIVERY_QUERIES) };

export const isRouting = (request: StubRequest) => request.tools[0]?.name === 'choose_skill';

/** Picks the skill whose description uses the request's long words most often; of equals, the first by name. */
export function routeByWords(request: StubRequest) {
  const listed = request.system.matchAll(
    /<name>\s*(.*?)\s*<\/name>\s*<description>\s*(.*?)\s*<\/description>/g,
  );
  const words = request.last.match(/[a-z]{6,}/g) ?? [];
  const [best] = [...listed]
    .map(([, name, text]) => ({ name, uses: text.split(/\W/).filter((word) => words.includes(word)).length }))
    .filter(({ uses }) => uses > 0)
    .sort((a, b) => b.uses - a.uses || a.name.localeCompare(b.name));
  return routeTo(request, best?.name ?? 'none');
}

/** One description for each skill that was asked about, answered last skill first. */
export function rewriteAs(request: StubRequest, descriptions: string[]) {
  const { skills } = JSON.parse(request.last.split('\n')[0]);
  const rewrites = skills.map(({ name }, at) => ({ name, newDescription: descriptions[at] }));
  return answer(request, { rewrites: rewrites.reverse() });
}

/** Routes by words, drafts the shop's queries, and gives the rewrites in turn, the last one ever after. */
export function shopModel(...rewrites: string[][]) {
  return (request: StubRequest) => {
    if (isRouting(request)) return routeByWords(request);
    const asked = request.tools[0].parameters.properties;
    if (asked.rewrites) return rewriteAs(request, rewrites.length > 1 ? rewrites.shift() : rewrites[0]);
    if (asked.name)
      return answer(request, { name: 'Gift Wrapping', description: 'Wraps gifts. Use when one is sent.' });
    const nearMisses = DELIVERY_QUERIES.map((query) => ({ query, rival: 'order-help' }));
    return answer(request, { hits: REFUND_QUERIES, nearMisses });
  };
}
