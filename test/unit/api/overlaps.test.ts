import { expect, test } from 'vitest';
import { nearestPairs, reviewPairs } from '../../../server/src/api/overlaps';
import { enginesWith, stubbedModel } from '../../support/model';
import { answer, fail } from '../../support/model-stub';
import { projectOf, registryOf, skillFile } from '../../support/skills';

const FILES = {
  'pack-list/SKILL.md': skillFile('pack-list', 'Writes a packing list for a trip.'),
  'suitcase/SKILL.md': skillFile('suitcase', 'Lists what to pack for a trip.'),
  'visa/SKILL.md': skillFile('visa', 'Checks the visa rules of a trip.'),
};

function pairsIn(files) {
  const registry = registryOf(files);
  return nearestPairs(projectOf(registry));
}

async function review(script) {
  const { model } = await stubbedModel(script);
  const reviewed = [];
  for await (const pair of reviewPairs(pairsIn(FILES), enginesWith(model))) reviewed.push(pair);
  return reviewed;
}

test('each pair comes once, nearest first, unless it is accepted', () => {
  const names = (files) => pairsIn(files).map(({ skills }) => skills.map(({ name }) => name).join(' '));
  expect(names(FILES)).toEqual(['pack-list suitcase', expect.any(String), expect.any(String)]);
  expect(names({ ...FILES, 'skilldesk.yaml': 'acceptedOverlaps: [[pack-list, suitcase]]' })).toHaveLength(2);
});

test('a pair gets a request that fits both, or is cleared', async () => {
  const reviewed = await review((request) =>
    answer(request, { reason: 'So.', overlap: !request.last.includes('visa'), request: 'Pack for\nOslo' }),
  );
  expect(reviewed.map(({ request }) => request)).toEqual(['Pack for Oslo', null, null]);
});

test('a failure never clears a pair, and a refused key ends the review', async () => {
  const unproven = await review((request) => answer(request, { reason: 'So.', overlap: true }));
  expect(unproven.map(({ error }) => error.kind)).toEqual(['malformed', 'malformed', 'malformed']);
  expect(await review(() => fail(401))).toMatchObject([{ error: { kind: 'key' } }]);
});
