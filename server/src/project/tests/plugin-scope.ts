import type { TestCase } from '../../skill/tests/case';
import type { TestFile } from '../../skill/tests/file';
import type { Skill } from '../../skill/skill';
import { declaredPluginsOf } from '../plugins';
import type { Registry } from '../registry';

/** Results know a skill by its own name, so a case that expects `plugin:name` is given that, and the plugin. */
export function withOwnNames(
  registry: Registry,
  owner: Skill,
  files: readonly TestFile[],
): readonly TestFile[] {
  const renamed = files.map((file) => {
    const cases = file.cases.map((testCase) => withOwnName(registry, owner, testCase));
    return cases.some((testCase, position) => testCase !== file.cases[position]) ? { ...file, cases } : file;
  });
  return renamed.some((file, position) => file !== files[position]) ? renamed : files;
}

function withOwnName(registry: Registry, owner: Skill, testCase: TestCase): TestCase {
  if (testCase.kind !== 'routing' || testCase.expect.kind !== 'skill') return testCase;
  const written = testCase.expect.name;
  const name = written.includes(':') ? registry.resolve(written, owner)?.name : undefined;
  if (name === undefined || name === written) return testCase;
  return {
    ...testCase,
    expect: { ...testCase.expect, name, plugin: written.slice(0, written.indexOf(':')) },
  };
}

/** The plugin in whose listing a case is judged. Undefined where every skill competes. */
export function pluginUnderTest(registry: Registry, owner: Skill, testCase: TestCase): string | undefined {
  const own = declaredPluginsOf(registry, owner);
  const expect = testCase.kind === 'routing' ? testCase.expect : undefined;
  if (expect?.kind !== 'skill') return own[0]?.name;
  if (expect.plugin !== undefined && expect.name === owner.name) return expect.plugin;
  const wanted = registry.resolve(expect.plugin ? `${expect.plugin}:${expect.name}` : expect.name, owner);
  // A case that hands a request to another plugin supposes that both are installed.
  return wanted && declaredPluginsOf(registry, wanted).find((plugin) => own.includes(plugin))?.name;
}
