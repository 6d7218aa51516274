import fs from 'node:fs';
import { ResultStore } from '../../../server/src/testing/latest/store';
import { skillFile, writeTree } from '../../support/skills';
import { allCases, registryOnDisk } from './support';

export const prints = (loaves: number) => `echo '{"status": "ok", "loaves": ${loaves}}'\n`;
export const BAKE_TESTS = 'bake/tests/skilltest.yaml';
export const BREAD = 'Bakes sourdough bread. Use when asked for a loaf.';
export const evalsExpecting = (expectation: string) =>
  JSON.stringify({ evals: [{ id: 1, name: 'toast', prompt: 'Say a toast', expectations: [expectation] }] });

export const BAKERY = {
  'bake/SKILL.md': skillFile('bake', BREAD),
  'bake/main.sh': prints(1),
  [BAKE_TESTS]:
    'routing:\n  - query: bake a sourdough loaf\nrun:\n  - { name: one loaf, output: { loaves: 1 } }\n',
  'feast/SKILL.md': skillFile('feast', 'Lays the table for a banquet. Use when guests come.'),
  'feast/workflow.yaml': 'steps:\n  - { id: bread, skill: bake }\n',
  'feast/tests/skilltest.yaml': 'run:\n  - { name: has bread, output: { loaves: 1 } }\n',
  'feast/evals/evals.json': evalsExpecting('It greets'),
};

/** A project on disk with a store, driven as the editor drives it. */
export function openProject(files = {}) {
  const registry = registryOnDisk({ ...BAKERY, ...files });
  const folder = registry.roots[0].path;
  const conditions = { scripts: {} };
  const store = new ResultStore(registry, () => conditions);
  const pathOf = (file: string) => `${folder}/${file}`;
  return {
    registry,
    folder,
    conditions,
    store,
    write(file: string, content: string | Buffer) {
      writeTree(folder, { [file]: content });
      registry.refresh([pathOf(file)]);
    },
    remove(file: string) {
      fs.rmSync(pathOf(file), { recursive: true, force: true });
      registry.refresh([pathOf(file)]);
    },
    rename(from: string, to: string) {
      if (!fs.existsSync(pathOf(from)) || fs.existsSync(pathOf(to))) return;
      fs.renameSync(pathOf(from), pathOf(to));
      registry.refresh([pathOf(from), pathOf(to)]);
    },
    run: (options = {}, isChosen = (testCase) => Boolean(testCase), onResult = undefined) =>
      store.run(allCases(registry).filter(isChosen), { ...conditions, ...options }, onResult),
    shown: () =>
      Object.fromEntries(
        store
          .latest()
          .map(({ result, isOutOfDate }) => [result.case.name, isOutOfDate ? 'out of date' : result.status]),
      ),
  };
}
