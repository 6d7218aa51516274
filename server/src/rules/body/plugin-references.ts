import { isInside, joinPath, relativePath } from '../../base/paths';
import type { ProjectFile } from '../../project/files';
import { declaredPluginsOf, pluginsOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import { markdownOf } from '../../skill/contents/kinds';
import type { SkillMarkdown } from '../../skill/skill';
import type { Context, Problem } from '../rule';
import { isExplained, PLUGIN_FOLDER } from '../shipping/unfilled-variable';
import { deadPathMessage, existsWithin, PathFinder } from './lookup';
import { isMeant } from './references';
import { lineNear } from './surroundings';

/** Only scripts and instructions: settings and data are often written after the install. */
const PLUGIN_PATH =
  /(?<=\$\{CLAUDE_PLUGIN_ROOT\}"?\/)[\w./-]{1,200}\.(?:md|py|sh|bash|[cm]?[jt]s|rb|ps1)(?![\w/*{<$-]|\.\w)/g;
export const BUILT = /(^|\/)(dist|build|out|target|node_modules|\.?venv)\//;
/** The command writes the file, or asks whether it is there. */
const NOT_A_USE = /(\s>>?|\s-[efx]) *"?\$\{\w+\}"?\/$/;

export function deadPluginPathsInSkill({ registry, skill }: Context): Problem[] {
  if (!skill.markdown || !skill.source.text.includes(PLUGIN_FOLDER)) return [];
  const roots = declaredPluginsOf(registry, skill).map(({ folder }) => folder);
  return deadPaths(registry, skill.markdown, roots, skill.folder);
}

export function deadPluginPathsInFile({ kind, source }: ProjectFile, registry: Registry): Problem[] {
  if ((kind !== 'command' && kind !== 'agent') || !source.text.includes(PLUGIN_FOLDER)) return [];
  const roots = pluginsOf(registry)
    .filter(({ commands, agents }) => [...commands, ...agents].some(({ file }) => file === source.path))
    .map(({ folder }) => folder);
  return source.path.endsWith('.md') ? deadPaths(registry, markdownOf(source), roots) : [];
}

/** A path is sound if any of the plugins that ship the text has it. Each is reported once. */
function deadPaths(
  { workspace }: Registry,
  markdown: SkillMarkdown,
  roots: readonly string[],
  skillFolder?: string,
): Problem[] {
  const { source, bodyStart } = markdown;
  const [root] = roots;
  if (!root) return [];
  const finders = roots.map((folder) => new PathFinder(workspace, folder));
  const problems = new Map<string, Problem>();
  for (const { 0: path, index: start } of source.text.matchAll(PLUGIN_PATH)) {
    if (start < bodyStart || problems.has(path) || path.includes('..') || BUILT.test(path)) continue;
    const spellings = finders.flatMap((finder) => {
      const lookup = finder.find(path);
      return lookup.isFound ? lookup.spelling : [];
    });
    const span = { start, end: start + path.length };
    const before = source.text.slice(lineNear(source.text, start).start, start);
    if (spellings.includes(path) || NOT_A_USE.test(before)) continue;
    if (!isMeant(markdown, { kind: 'anchored', path, span })) continue;
    const isOwn =
      skillFolder && isInside(root, skillFolder) && existsWithin(workspace, root, skillFolder, path);
    const meant = spellings[0] ?? (isOwn && relativePath(root, joinPath(skillFolder, path)));
    problems.set(path, {
      source,
      span,
      // A text that discusses the variable mostly teaches how to write other plugins.
      severity: !meant && isExplained(source, PLUGIN_FOLDER) ? 'info' : 'warning',
      message: deadPathMessage(path, meant),
    });
  }
  return [...problems.values()];
}
