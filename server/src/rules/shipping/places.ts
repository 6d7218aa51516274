import { hostThat } from '../../hosts/profiles';
import { pluginOf } from '../../project/plugins';
import { existsWithin } from '../body/lookup';
import type { Context } from '../rule';

export function existsIn({ registry: { workspace }, skill }: Context, folder: string, path: string): boolean {
  return existsWithin(workspace, skill.boundary, folder, path);
}

/** How the body should name a file of the skill. Without a variable that every target fills in, a plain path. */
export function portablePath({ registry, skill, hosts }: Context, path: string): string {
  const variable = hostThat('substitutesSkillFolder', hosts)?.quirks?.substitutesSkillFolder;
  return variable && (hosts.length === 1 || pluginOf(registry, skill)) ? `\${${variable}}/${path}` : path;
}

/** The longest end of the path that is a file of the skill. */
export function ownFileAtEndOf(context: Context, path: string): string | undefined {
  const steps = path.split(/[/\\]+/);
  const ends = steps.map((_, from) => steps.slice(from).join('/')).slice(1);
  return ends.find((end) => end.includes('.') && existsIn(context, context.skill.folder, end));
}
