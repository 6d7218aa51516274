import { expect, test } from 'vitest';
import { catalogOfFolders } from '../../../server/src/catalog/folder-catalog';
import { Checker } from '../../../server/src/rules/checker';
import { predict } from '../../conformance/prediction';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const DESCRIPTION = 'Brews tea. Use when asked for a hot drink.';
const inFolders = (...folders) =>
  registryOf(
    Object.fromEntries(
      folders.map((folder) => {
        const name = folder.replace(/^\.|\/skills/g, '');
        return [`${folder}/${name}/SKILL.md`, skillFile(name, DESCRIPTION)];
      }),
    ),
  );

test.each([
  ['claude-code', ['claude']],
  ['copilot-cli', ['agents', 'claude', 'github']],
  ['qwen-code', ['agents', 'qwen']],
  ['openclaw', ['agents', 'skills']],
  ['antigravity', ['agent', 'agents']],
  ['kiro', ['kiro']],
  ['trae', ['trae']],
])('%s loads only from its own folders', (host, names) => {
  const hosts = ['agent', 'agents', 'claude', 'github', 'kiro', 'qwen', 'trae', 'windsurf'];
  const registry = inFolders('skills', ...hosts.map((name) => `.${name}/skills`));
  expect(
    predict(registry, ROOT, host)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
});

test.each(['.kiro/skills', '.windsurf/skills'])(
  'a lone skill in %s is not loaded by another host',
  (folder) => {
    expect(predict(inFolders(folder), ROOT, 'claude-code')).toEqual([]);
  },
);

test('Copilot CLI names all skills after the first that does not fit', () => {
  const files = Array.from({ length: 20 }, (_, at) => [
    `.github/skills/s${10 + at}/SKILL.md`,
    skillFile(`s${10 + at}`, at === 19 ? 'Tea.' : 'x'.repeat(1000)),
  ]);
  const { overflow } = catalogOfFolders(registryOf(Object.fromEntries(files)), 'copilot-cli', [ROOT], {});
  expect(overflow.map(({ name }) => name)).toEqual(['s23', 's24', 's25', 's26', 's27', 's28', 's29']);
});

test.each([
  ['.claude/skills', undefined, ['warning']],
  ['.claude/skills', ['copilot-cli'], ['error']],
  ['skills', undefined, []],
])('in %s for %j, what only Copilot CLI drops gives %j', (folder, hosts, levels) => {
  const files = { [`${folder}/tea/SKILL.md`]: skillFile('tea', DESCRIPTION, 'allowed-tools: { Read: 1 }') };
  const findings = new Checker(registryOf(files, { hosts })).checkAll();
  expect(
    findings.filter(({ message }) => /Copilot CLI drops/.test(message)).map(({ severity }) => severity),
  ).toEqual(levels);
});
