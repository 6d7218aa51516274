import { HOST_IDS, type HostId } from './ids';
import { HOSTS } from './profiles';

/** A folder that hosts read skills from, such as `.claude/skills`. */
export interface HostFolder {
  readonly path: string;
  /** The project or home folder that holds it. */
  readonly base: string;
  /** Its path below `base`. */
  readonly name: string;
  readonly hosts: readonly HostId[];
}

// The standard reads no folder, but recommends this one.
const READERS: Record<string, HostId[]> = { '.agents/skills': ['spec'] };
for (const host of HOST_IDS) {
  const { projectFolders = [], userFolders = [] } = HOSTS[host].search ?? {};
  for (const name of new Set([...projectFolders, ...userFolders])) (READERS[name] ??= []).push(host);
}

/** Below the home folder. */
export const USER_SKILL_FOLDERS: readonly string[] = [
  ...new Set(HOST_IDS.flatMap((host) => HOSTS[host].search?.userFolders ?? [])),
];

const NEAREST = new RegExp(`^(.*)/(${Object.keys(READERS).join('|').replaceAll('.', '\\.')})(?=/|$)`);

/** The nearest host folder that is, or holds, the path. */
export function hostFolderOf(path: string): HostFolder | undefined {
  if (!path.includes('/.')) return undefined;
  const [folder, base = '', name = ''] = NEAREST.exec(path) ?? [];
  return folder === undefined
    ? undefined
    : { path: folder, base: base || '/', name, hosts: READERS[name] ?? [] };
}
