import { expect, test } from 'vitest';
import { textAt } from '../../../server/src/base/source';
import { referencesTo } from '../../../server/src/editing/references';
import { stubbedModel } from '../../support/model';
import { routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { resultsOf } from '../testing/support';

const HEDGE = 'Trim my overgrown hedge';
const WATER = 'Water the tomato beds';

function marketplace(routing) {
  return registryOf({
    'a/.claude-plugin/plugin.json': '{"name": "garden"}',
    'a/skills/hedge/SKILL.md': skillFile(
      'hedge',
      'Trims an overgrown hedge. Use when asked to cut one back.',
    ),
    'a/skills/hedge/tests/skilltest.yaml': JSON.stringify({ routing }),
    'a/commands/water.md': '---\ndescription: Waters the tomato beds.\n---\nThen run /garden:hedge.\n',
    'b/.claude-plugin/plugin.json': '{"name": "park"}',
    'b/skills/shrub/SKILL.md': skillFile('shrub', 'Trim my overgrown hedge. Use when a hedge is overgrown.'),
  });
}

test("a case competes with its plugin's commands, and with another plugin only if it expects one of its skills", async () => {
  const results = await resultsOf(
    marketplace([{ query: HEDGE }, { query: WATER }, { query: HEDGE, expect: 'shrub' }]),
  );
  const rivals = results.map(({ trace }) => trace.candidates.map(({ name }) => name).sort());
  expect(rivals).toEqual([['hedge'], ['water'], ['hedge', 'shrub']]);
});

test('a model chooses by the listed names, and a command is not taken for no skill', async () => {
  const { engines } = await stubbedModel((request) => routeTo(request, 'garden:water'));
  const results = await resultsOf(marketplace([{ query: WATER, expect: 'none' }]), {
    engines,
    host: 'claude-code',
  });
  expect(results).toMatchObject([{ status: 'failed', routing: { chosen: 'water' } }]);
});

test('a case may expect plugin:name', async () => {
  const cases = ['garden:hedge', 'park:hedge'].map((name) => ({ query: HEDGE, expect: name }));
  expect((await resultsOf(marketplace(cases))).map(({ status }) => status)).toEqual(['passed', 'errored']);
});

test('references to a skill include plugin:name, without the prefix', () => {
  const registry = marketplace([{ query: HEDGE, expect: 'garden:hedge' }]);
  const found = referencesTo(registry, registry.named('garden:hedge')[0]).filter(({ isGuess }) => !isGuess);
  expect(found.map(({ source, span }) => `${source.path.split('/').at(-1)} ${textAt(source, span)}`)).toEqual(
    ['SKILL.md hedge', 'skilltest.yaml hedge', 'water.md hedge'],
  );
});
