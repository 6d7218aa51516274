import fc from 'fast-check';
import { expect, it } from 'vitest';
import { restoreResults, serializeResults } from '../../../server/src/testing/latest/stored';
import { runCases } from '../../../server/src/testing/run';
import { stubbedModel } from '../../support/model';
import { answer, routeTo } from '../../support/model-stub';
import { skillFile } from '../../support/skills';
import { BAKE_TESTS, BAKERY, BREAD, evalsExpecting, openProject, prints } from './latest-support';

const RYE = 'Bakes a sourdough loaf. Use when asked to bake a sourdough loaf.';
const FERNS = 'Waters ferns. Use when they droop.';
const NEEDS_OVEN = 'parameters:\n  - { name: oven, type: string, required: true }';
const runs = (...loaves: number[]) =>
  `run:\n${loaves.map((n) => `  - { name: one loaf, output: { loaves: ${n} } }\n`).join('')}`;

/** What each file may come to hold. */
const TEXTS = {
  'bake/SKILL.md': [
    skillFile('bake', BREAD),
    skillFile('bake', FERNS),
    skillFile('oven', BREAD),
    skillFile('bake', BREAD, NEEDS_OVEN),
    skillFile('bake', BREAD, 'enabled: false'),
  ],
  'bake/main.sh': [prints(1), prints(2), 'exit 1', '. ./data/count.txt', '. ../lib/oven.sh'],
  'bake/data/count.txt': [prints(1), prints(2)],
  'lib/oven.sh': [prints(1), prints(2)],
  [BAKE_TESTS]: [
    BAKERY[BAKE_TESTS],
    runs(1, 2),
    runs(2, 1),
    runs(2),
    runs(1, 1),
    'routing:\n  - { query: bake a sourdough loaf, expect: none }\n',
    'run: [',
  ],
  'feast/SKILL.md': [
    BAKERY['feast/SKILL.md'],
    skillFile('feast', RYE),
    skillFile('feast', FERNS, '', 'Be rude.\n'),
  ],
  'feast/workflow.yaml': ['bake', 'oven', 'feast'].map(
    (skill) => `steps:\n  - { id: bread, skill: ${skill} }\n`,
  ),
  'feast/evals/evals.json': [evalsExpecting('It greets'), evalsExpecting('It sings')],
  'feast/bake/SKILL.md': [skillFile('bake', FERNS)],
  'aaa/SKILL.md': [skillFile('rye', RYE), skillFile('bake', FERNS)],
  'skilldesk.yaml': ['exclude: [bake]', 'hosts: [custom]', 'limits: { workflowDepth: 1 }'],
};
const writes = Object.entries(TEXTS).flatMap(([file, texts]) => texts.map((text) => ['write', file, text]));
const moves = [
  ['bake', 'baker'],
  ['bake/main.sh', 'bake/other.sh'],
  ['feast', 'party'],
].flatMap(([a, b]) => [
  ['rename', a, b],
  ['rename', b, a],
]);
const step = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...writes) },
  {
    weight: 1,
    arbitrary: fc.constantFrom(...[...Object.keys(TEXTS), 'bake'].map((file) => ['remove', file])),
  },
  { weight: 1, arbitrary: fc.constantFrom(...moves) },
  { weight: 2, arbitrary: fc.constantFrom(['offline'], ['model'], ['cancel'], ['reload']) },
);

/** Its replies depend on all that it is shown, and on nothing else. */
function play(request) {
  if (request.tools[0]?.name === 'choose_skill') {
    const [first] = request.system.split(/<skill>|\n- /).filter((entry) => entry.includes('sourdough'));
    return routeTo(request, /bake|oven|rye|feast/.exec(first ?? '')?.[0] ?? 'none');
  }
  if (!/It greets|It sings/.test(request.last)) return request.system.includes('rude') ? 'Begone' : 'Hello';
  const isMet = request.last.includes('It greets') && !JSON.stringify(request.messages).includes('Begone');
  return answer(request, { evidence: 'Its first word', verdict: isMet ? 'pass' : 'fail' });
}

it('shows no pass, after any edits, that a fresh run would not give', async () => {
  const { engines } = await stubbedModel(play);
  const seen = { current: 0, outOfDate: 0 };
  const holds = async (script: string, steps: string[][]) => {
    const project = openProject({
      'bake/main.sh': script,
      'bake/data/count.txt': prints(1),
      'lib/oven.sh': prints(1),
    });
    const { registry, store } = project;
    project.conditions.runs = 1;
    const actions = {
      ...project,
      offline: () => project.run(),
      model: () => project.run({ engines }),
      cancel: () => project.run({ engines, signal: AbortSignal.abort() }),
      reload: () => restoreResults(store, serializeResults(store)),
    };
    for (const [action, ...args] of steps) {
      await actions[action](...args);
      if (action === 'offline' || action === 'model') continue;
      const fresh = registry.over(registry.workspace);
      for (const { result, engine, isOutOfDate } of store.latest()) {
        if (result.status !== 'passed') continue;
        seen[isOutOfDate ? 'outOfDate' : 'current']++;
        if (isOutOfDate) continue;
        const options = { ...project.conditions, engines: engine === 'model' ? engines : undefined };
        const [again] = (await runCases(fresh, [result.case], options)).results;
        expect(`${result.case.name}: ${again.status} ${again.message}`).toMatch(/: passed/);
      }
    }
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(prints(1), '. ./data/count.txt', '. ../lib/oven.sh'),
      fc.constantFrom('offline', 'model'),
      fc.array(step, { minLength: 2, maxLength: 8 }),
      (script, first, steps) => holds(script, [[first], ...steps]),
    ),
    { numRuns: 40 },
  );
  // It would also hold if nothing passed, or if everything were out of date.
  expect(Math.min(seen.current, seen.outOfDate)).toBeGreaterThan(20);
});
