import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const root = path.join(__dirname, '../..');
// `import type` and `import()` load nothing at start-up, so they cannot see a half-made module.
const VALUE_IMPORT = /^(?:import|export) (?!type )[^;]*? from '(\.[^']+)';/gm;

function cyclesIn(imports: Map<string, string[]>) {
  const cycles = [];
  const visited = new Set();
  const visit = (module: string, trail: string[]) => {
    if (trail.includes(module)) cycles.push([...trail.slice(trail.indexOf(module)), module].join(' -> '));
    if (visited.has(module)) return;
    visited.add(module);
    for (const imported of imports.get(module) ?? []) visit(imported, [...trail, module]);
  };
  for (const module of imports.keys()) visit(module, []);
  return cycles;
}

test('a cycle is found', () => {
  expect(cyclesIn(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual(['b -> c -> b']);
});

test.each(['client/src', 'server/src'])('%s has no import cycle', (folder) => {
  const files = (fs.readdirSync(path.join(root, folder), { recursive: true }) as string[]).filter((file) =>
    /\.tsx?$/.test(file),
  );
  const imports = new Map(
    files.map((file) => [
      file.replace(/\.tsx?$/, ''),
      Array.from(
        fs.readFileSync(path.join(root, folder, file), 'utf8').matchAll(VALUE_IMPORT),
        ([, target]) => path.join(path.dirname(file), target),
      ),
    ]),
  );
  expect([...imports.values()].flat().some((module) => imports.has(module))).toBe(true);
  expect(cyclesIn(imports)).toEqual([]);
});
