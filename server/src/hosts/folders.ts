import { HOST_IDS, type HostId } from './ids';
import { HOSTS, hostsWhere } from './profiles';

/** A folder that hosts read skills from, such as `.claude/skills`. */
interface HostFolder {
  readonly path: string;
  /** The project or home folder that holds it. */
  readonly base: string;
  /** Its path below `base`. */
  readonly name: string;
  readonly hosts: readonly HostId[];
}

// The standard reads no folder, but recommends this one.
const READERS: Record<string, HostId[]> = { '.agents/skills': hostsWhere(({ kind }) => kind === 'standard') };
for (const host of HOST_IDS) {
  const { projectFolders = [], userFolders = [] } = HOSTS[host].search ?? {};
  for (const name of new Set([...projectFolders, ...userFolders])) (READERS[name] ??= []).push(host);
}

/** Below a project's folder. */
export const PROJECT_SKILL_FOLDERS: readonly string[] = Object.keys(READERS).filter((name) =>
  name.startsWith('.'),
);

/** Below the home folder. */
export const USER_SKILL_FOLDERS: readonly string[] = [
  ...new Set(HOST_IDS.flatMap((host) => HOSTS[host].search?.userFolders ?? [])),
];

const NAME = new RegExp(`(?:${Object.keys(READERS).join('|').replaceAll('.', '\\.')})(?=/|$)`, 'y');

/** The nearest host folder that is, or holds, the path. */
export function hostFolderOf(path: string): HostFolder | undefined {
  let found: HostFolder | undefined;
  for (let slash = path.indexOf('/.'); slash >= 0; slash = path.indexOf('/.', slash + 1)) {
    NAME.lastIndex = slash + 1;
    const name = NAME.exec(path)?.[0];
    if (name === undefined) continue;
    const base = path.slice(0, slash) || '/';
    found = { path: path.slice(0, NAME.lastIndex), base, name, hosts: READERS[name] ?? [] };
  }
  return found;
}
