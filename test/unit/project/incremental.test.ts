import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Checker } from '../../../server/src/rules/checker';
import { registryOf, ROOT, skillFile } from '../../support/skills';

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
      expect(findings(checker)).toEqual(findings(new Checker(registry.over(registry.workspace))));
      for (const skill of registry.skills)
        for (const { rule } of checker.checkSkill(skill)) rulesSeen.add(rule);
    }
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 120) });
  expect(rulesSeen.size).toBeGreaterThan(3);
});
