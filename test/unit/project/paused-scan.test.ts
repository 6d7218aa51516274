import { expect, it } from 'vitest';
import { registryOf, ROOT, skillFile } from '../../support/skills';

it.each([
  ['skilldesk.yaml', 'hosts: [codex]', 'exclude: [sail]', ['bake', 'hike']],
  ['skilldesk.yaml', 'exclude: [sail]', 'hosts: [codex]', ['bake', 'hike', 'sail']],
  ['.gitignore', 'out', 'sail', ['bake', 'hike']],
])('keeps an edit of %s from %j to %j that comes in the middle of a scan', (file, before, after, names) => {
  const skills = ['bake', 'hike', 'sail'].map((name) => [`${name}/SKILL.md`, skillFile(name, 'Works.')]);
  const registry = registryOf({ ...Object.fromEntries(skills), [file]: before });
  const scan = registry.scan();
  scan.next();
  registry.workspace.write(`${ROOT}/${file}`, after);
  registry.edited(`${ROOT}/${file}`);
  Array.from(scan);
  expect(registry.skills.map(({ name }) => name)).toEqual(names);
  const fresh = registry.over(registry.workspace);
  const targets = (each) => each.skills.map((skill) => each.targetsOf(skill));
  expect(targets(registry)).toEqual(targets(fresh));
});
