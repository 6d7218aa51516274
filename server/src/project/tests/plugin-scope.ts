import type { Skill } from '../../skill/skill';
import type { TestCase } from '../../skill/tests/case';
import { declaredPluginsOf } from '../plugins';
import type { Registry } from '../registry';

/** The plugin in whose listing a case is judged. Undefined where every skill competes. */
export function pluginUnderTest(registry: Registry, owner: Skill, testCase: TestCase): string | undefined {
  const own = declaredPluginsOf(registry, owner);
  const expect = testCase.kind === 'routing' ? testCase.expect : undefined;
  if (expect?.kind !== 'skill') return own[0]?.name;
  const wanted = registry.resolve(expect.name, owner);
  // A case that hands a request to another plugin supposes that both are installed.
  return wanted && declaredPluginsOf(registry, wanted).find((plugin) => own.includes(plugin))?.name;
}
