import fs from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Checker } from '../../../server/src/rules/checker';
import { EmbeddingSpace } from '../../../server/src/matching/embedding-space';
import { meaningsIn } from '../../../server/src/matching/rivals';
import { folderOf, registryAt, registryOf, ROOT, skillFile, writeTree } from '../../support/skills';

const folder = fc.constantFrom(
  'lib/hike',
  'lib/walk',
  'lib/pack_bag',
  'lib/hike/inner',
  '.claude/skills/hike',
  '.agents/skills/hike',
  '.gemini/skills/hike',
);
const name = fc.constantFrom('hike', 'walk', 'pack_bag');
const description = fc.constantFrom(
  'Plans a day hike on mountain trails. Use when the user wants a hiking route, trail length or climb.',
  'Plans a hike on a mountain trail for one day. Use when the user asks for a hiking route or trail climb.',
  '整理背包装备清单。当用户准备出行打包时使用。',
  'Suggests a walk in the hills with a map. Use when the user wants a trail for the weekend.',
  'Broken: yaml # here',
);
const more = fc.constantFrom(
  '',
  '',
  'usage: [trips]',
  'dependencies: ["skill:walk"]',
  'parameters: ../shared.json',
  'enabled: false',
);
const markdown = fc
  .tuple(name, description, more)
  .map((parts) => skillFile(...parts, 'See [notes](notes.md) and [maps](../walk/notes.md).\n'));
const inFolder = (file, text) =>
  fc.tuple(
    folder.map((path) => `${path}/${file}`),
    text,
  );
const write = fc.oneof(
  { arbitrary: inFolder('SKILL.md', markdown), weight: 8 },
  inFolder('notes.md', fc.constant('')),
  inFolder(
    'manifest.json',
    name.map((id) => JSON.stringify({ id, description: 'Use for trips.', usage: [] })),
  ),
  inFolder(
    'workflow.yaml',
    name.map((called) => `steps:\n  - skill: ${called}\n`),
  ),
  inFolder(
    'tests/skilltest.yaml',
    name.map((expected) => `routing:\n  - query: go\n    expect: ${expected}\n`),
  ),
  fc.tuple(fc.constant('lib/shared.json'), fc.constantFrom('{"type": "object"}', '{"type": "nothing"}')),
  fc.tuple(fc.constantFrom('.gitignore', 'lib/.gitignore'), fc.constantFrom('', 'walk/\n', 'lib\n')),
  fc.tuple(
    fc.constantFrom('skilldesk.yaml', 'lib/skilldesk.yaml'),
    fc.constantFrom('hosts: [codex]\n', 'exclude: [hike]\n', 'rule: {}\n'),
  ),
);
const anyPath = fc.oneof(
  folder,
  write.map(([path]) => path),
  fc.constant('lib'),
);
const step = fc.oneof(
  { arbitrary: fc.record({ write }), weight: 6 },
  fc.record({ remove: anyPath }),
  fc.record({ move: fc.tuple(folder, folder) }),
);

function apply(registry, { write, remove, move }) {
  const { workspace } = registry;
  const [path, other] = [write?.[0] ?? remove ?? move[0], move?.[1]].map((file) => file && `${ROOT}/${file}`);
  const existed = workspace.kindOf(path);
  if (write) workspace.write(path, write[1]);
  else if (remove) workspace.delete(path);
  else workspace.move(path, other);
  if (write && existed) registry.edited(path);
  else registry.refresh(other ? [path, other] : [path]);
}

/** Checks the incremental findings, and returns them. */
function expectFresh(checker) {
  const fresh = new Checker(checker.registry.over(checker.registry.workspace));
  fresh.overlapInputs = checker.overlapInputs;
  expect(findings(checker)).toEqual(findings(fresh));
  return checker.checkAll();
}

function findings(checker) {
  const plain = ({ source, span, rule, severity, message, related }) => [
    source.path,
    span,
    rule,
    severity,
    message,
    related.map((one) => one.source.path),
  ];
  const bySkill = checker.registry.skills.map((skill) => [skill.file, checker.checkSkill(skill).map(plain)]);
  return [bySkill, checker.checkAll([]).map(plain).sort()];
}

it('finds after any sequence of edits what a fresh scan finds', () => {
  const rulesSeen = new Set();
  const property = fc.property(fc.array(step, { minLength: 5, maxLength: 25, size: 'max' }), (steps) => {
    const registry = registryOf({ 'README.md': '' });
    const checker = new Checker(registry);
    for (const one of steps) {
      apply(registry, one);
      for (const { rule } of expectFresh(checker)) rulesSeen.add(rule);
    }
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 50) });
  expect(rulesSeen.size).toBeGreaterThan(3);
});

it('follows embeddings as they are fetched, grow stale and are turned off', () => {
  // Every text on trails points the same way, and no reference text does.
  const space = new EmbeddingSpace((text) => Float32Array.from(text.includes('trail') ? [1, 0] : [0, 1]));
  const skillStep = fc.record({ write: inFolder('SKILL.md', markdown) });
  const anyStep = fc.oneof(step, skillStep, fc.constantFrom('fetch', 'fetch', 'off'));
  let changedByEmbeddings = 0;
  const property = fc.property(fc.array(anyStep, { minLength: 10, maxLength: 25, size: 'max' }), (steps) => {
    const checker = new Checker(registryOf({ 'README.md': '' }));
    for (const one of steps) {
      const before = checker.checkAll().length;
      if (one === 'fetch')
        checker.overlapInputs = { similarity: space.similarityAmong(meaningsIn(checker.registry)) };
      else if (one === 'off') checker.overlapInputs = undefined;
      else apply(checker.registry, one);
      if (expectFresh(checker).length !== before && typeof one === 'string') changedByEmbeddings++;
    }
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 30) });
  expect(changedByEmbeddings).toBeGreaterThan(0);
});

it.skipIf(process.platform === 'win32')('follows links as they and their targets come, change and go', () => {
  const target = fc.constantFrom('lib/hike', 'lib/walk', 'vendor/hike');
  const link = fc.constantFrom('.claude/skills/hike', '.agents/skills/walk', 'lib/linked');
  const linkStep = fc.oneof(
    { arbitrary: fc.record({ path: target.map((path) => `${path}/SKILL.md`), text: markdown }), weight: 3 },
    { arbitrary: fc.record({ path: link, to: target }), weight: 2 },
    fc.record({ path: fc.constant('.gemini/skills'), to: fc.constantFrom('lib', 'vendor') }),
    fc.record({ path: fc.oneof(target, link, fc.constant('.gemini/skills')) }),
  );
  let linkedSkills = 0;
  const property = fc.property(fc.array(linkStep, { minLength: 5, maxLength: 15, size: 'max' }), (steps) => {
    // Skills in `vendor` are found only through links.
    const root = folderOf({ '.gitignore': '/vendor\n' });
    for (const path of ['lib', 'vendor', '.claude/skills', '.agents/skills', '.gemini'])
      fs.mkdirSync(`${root}/${path}`, { recursive: true });
    const registry = registryAt(root);
    const checker = new Checker(registry);
    for (const { path, text, to } of steps as { path: string; text?: string; to?: string }[]) {
      const file = `${root}/${path}`;
      if (text) writeTree(root, { [path]: text });
      else fs.rmSync(file, { recursive: true, force: true });
      if (to) fs.symlinkSync(`${root}/${to}`, file);
      // As a file watcher does, this names only the path that was written to.
      registry.refresh([file]);
      expectFresh(checker);
      linkedSkills += registry.skills.filter((skill) => registry.foldersOf(skill).length > 1).length;
    }
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 30) });
  expect(linkedSkills).toBeGreaterThan(0);
});
