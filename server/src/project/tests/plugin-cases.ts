import { resolveWithin } from '../../base/confined';
import { childPath, isInside, nameOf, parentOf, selfAndParents } from '../../base/paths';
import { itemsOf, nodeAt, stringOf } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { CLAUDE_MANIFEST } from '../../skill/plugins/claude-faults';
import type { Skill } from '../../skill/skill';
import type { TestFile } from '../../skill/tests/file';
import {
  entriesIn,
  MATERIAL_FOLDER,
  readConfined,
  TEMPLATE,
  TEST_FOLDER,
  type Confines,
} from '../../skill/tests/places';
import { readPluginCase, type PluginCase } from '../../skill/tests/plugin-case';
import { readPluginEval } from '../../skill/tests/plugin-evals';
import { derivedFrom } from '../derived';
import type { Registry } from '../registry';
import { isSkillFolder } from './search';

const MAX_GROUP_DEPTH = 4;

/** The skill's part of the `claude plugin eval` cases of its plugin. */
export function pluginEvalsOf(registry: Registry, skill: Skill): (TestFile | undefined)[] {
  const { boundary } = skill;
  const above = [...selfAndParents(skill.folder)].filter((folder) => isInside(boundary, folder));
  const home = above.find(
    (folder, level) =>
      (level === 2 && nameOf(parentOf(skill.folder)) === 'skills') || manifestIn(registry, boundary, folder),
  );
  if (home === undefined) return [];
  return pluginCasesIn(registry, boundary, home).map((one) =>
    readPluginEval(skill, skillsIn(registry, home), one),
  );
}

const manifestIn = derivedFrom('layout', ({ workspace }, boundary: string, folder: string) =>
  workspace.list(folder).some(({ name }) => name === parentOf(CLAUDE_MANIFEST))
    ? readConfined(workspace, { boundary, folder }, childPath(folder, CLAUDE_MANIFEST))
    : undefined,
);

const skillsIn = derivedFrom('skills', ({ skills }, home: string) => {
  const inside = skills.filter(({ folder }) => isInside(home, folder));
  const usual = inside.filter(({ folder }) => isInside(childPath(home, 'skills'), folder));
  return usual.length > 0 ? usual : inside;
});

const pluginCasesIn = derivedFrom('layout', (registry, boundary: string, folder: string): PluginCase[] => {
  const { workspace } = registry;
  const confines = { boundary, folder };
  const manifest = manifestIn(registry, boundary, folder);
  const declared = manifest?.text.includes('evals')
    ? nodeAt(parseData(manifest).root, 'experimental', 'evals')
    : undefined;
  const usual = entriesIn(workspace, confines, folder, 'folder').filter((path) =>
    TEST_FOLDER.test(nameOf(path)),
  );
  const named = [declared, ...itemsOf(declared)]
    .flatMap((node) => stringOf(node) ?? [])
    .flatMap((written) => resolveWithin(workspace, boundary, folder, written) ?? [])
    .filter((path) => !usual.some((other) => isInside(other, path)));
  // A plugin that is itself a skill has read its usual folders already.
  return [...(isSkillFolder(registry, folder) ? [] : usual), ...named].flatMap((path) =>
    casesBelow(registry, confines, path, 0),
  );
});

/** Cases may be grouped in folders, but hold no cases themselves. */
function casesBelow(registry: Registry, confines: Confines, folder: string, depth: number): PluginCase[] {
  if (depth > MAX_GROUP_DEPTH || isSkillFolder(registry, folder)) return [];
  if (TEMPLATE.test(nameOf(folder))) return [];
  const found = depth > 0 && readPluginCase(registry.workspace, confines, folder);
  if (found) return [found];
  if (depth > 0 && MATERIAL_FOLDER.test(nameOf(folder))) return [];
  return entriesIn(registry.workspace, confines, folder, 'folder').flatMap((path) =>
    casesBelow(registry, confines, path, depth + 1),
  );
}
