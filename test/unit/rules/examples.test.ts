import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { rulePages } from '../../../scripts/rule-pages';
import { baselineAt } from '../../../server/src/project/git/baseline';
import { RULES } from '../../../server/src/rules/all';
import { Checker } from '../../../server/src/rules/checker';
import { repository } from '../../support/repository';
import { registryAt } from '../../support/skills';
import { check, crlf, mapTexts } from './support';

async function findingsIn(files, committed) {
  if (!committed) return check(files);
  const registry = registryAt(repository(committed, files));
  const checker = new Checker(registry, { baseline: await baselineAt(registry, 'HEAD') });
  return checker.checkAll();
}

const SAVED_AS = {
  CRLF: crlf,
  'no final newline': (text) => text.trimEnd(),
};

describe.each(RULES.map((rule) => [rule.id, rule] as const))('%s', (id, { examples }) => {
  test('reports its bad examples, and nothing in the good ones', async () => {
    expect(examples).not.toEqual([]);
    for (const { committed, bad, good } of examples) {
      expect((await findingsIn(bad, committed)).map(({ rule }) => rule)).toContain(id);
      expect((await findingsIn(good, committed)).map(({ message }) => message)).toEqual([]);
    }
  });

  test.each(Object.entries(SAVED_AS))('says the same with %s', async (_, save) => {
    for (const { committed, bad, good } of examples) {
      const messages = async (files) => (await findingsIn(files, committed)).map(({ message }) => message);
      expect(await messages(mapTexts(bad, save))).toEqual(await messages(bad));
      expect(await messages(mapTexts(good, save))).toEqual([]);
    }
  });
});

test('docs/rules is what `npm run docs` writes', () => {
  const folder = path.join(__dirname, '../../../docs/rules');
  const onDisk = fs
    .readdirSync(folder)
    .map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]);
  expect(Object.fromEntries(onDisk)).toEqual(rulePages());
});
