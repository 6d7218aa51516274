import * as l10n from '@vscode/l10n';
import { resolveWithin } from '../../base/confined';
import { isInside } from '../../base/paths';
import { hostFolderOf } from '../../hosts/folders';
import { hostThat } from '../../hosts/profiles';
import { pluginOf } from '../../project/plugins';
import type { Context, Problem } from '../rule';

/** The folder that reaches the user: the plugin, the project whose host folder holds the skill, or the skill alone. */
export function shippedFolderOf({ registry, skill }: Context): string {
  const plugin = pluginOf(registry, skill)?.folder;
  if (plugin && isInside(plugin, skill.folder)) return plugin;
  return hostFolderOf(skill.folder) ? skill.boundary : skill.folder;
}

export function existsIn({ registry: { workspace }, skill }: Context, folder: string, path: string): boolean {
  const found = resolveWithin(workspace, skill.boundary, folder, path);
  return found !== undefined && workspace.kindOf(found) !== undefined;
}

/** How the body should name a file of the skill. Without a variable that every target fills in, a plain path. */
export function portablePath({ registry, skill, hosts }: Context, path: string): string {
  const variable = hostThat('substitutesSkillFolder', hosts)?.quirks?.substitutesSkillFolder;
  return variable && (hosts.length === 1 || pluginOf(registry, skill)) ? `\${${variable}}/${path}` : path;
}

/** One finding for a habit: the first of the worst places, with the others beside it. */
export function asOne(problems: readonly Problem[]): Problem[] {
  const isAdvice = ({ severity }: Problem): number => Number(severity === 'info');
  const [first, ...others] = problems.toSorted((a, b) => isAdvice(a) - isAdvice(b));
  if (!first) return [];
  const related = others
    .slice(0, 20)
    .map(({ source, span }) => ({ source, span, message: l10n.t('Also here') }));
  return [{ ...first, related, causes: first.causes && problems.flatMap(({ causes = [] }) => causes) }];
}

/** The longest end of the path that is a file of the skill. */
export function ownFileAtEndOf(context: Context, path: string): string | undefined {
  const steps = path.split(/[/\\]+/);
  const ends = steps.map((_, from) => steps.slice(from).join('/')).slice(1);
  return ends.find((end) => end.includes('.') && existsIn(context, context.skill.folder, end));
}
