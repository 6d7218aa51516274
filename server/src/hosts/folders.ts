import type { HostId } from './ids';

/** A folder that hosts read skills from, such as `.claude/skills`. */
export interface HostFolder {
  readonly path: string;
  /** The project or home folder that holds it. */
  readonly base: string;
  /** Its path below `base`. */
  readonly name: string;
  readonly hosts: readonly HostId[];
}

const READERS: Record<string, readonly HostId[]> = {
  '.agents/skills': ['spec', 'codex', 'gemini-cli', 'copilot', 'cursor', 'opencode'],
  '.claude/skills': ['claude-code', 'copilot', 'cursor', 'opencode'],
  '.codex/skills': ['codex', 'cursor'],
  '.gemini/skills': ['gemini-cli'],
  '.github/skills': ['copilot'],
  '.copilot/skills': ['copilot'],
  '.cursor/skills': ['cursor'],
  '.opencode/skills': ['opencode'],
  '.opencode/skill': ['opencode'],
  '.config/opencode/skills': ['opencode'],
};

/** Below the home folder. */
export const USER_SKILL_FOLDERS: readonly string[] = Object.keys(READERS).filter(
  (name) => !/^\.(github|opencode)\//.test(name),
);

const NEAREST = new RegExp(`^(.*)/(${Object.keys(READERS).join('|').replaceAll('.', '\\.')})(?=/|$)`);

/** The nearest host folder that is, or holds, the path. */
export function hostFolderOf(path: string): HostFolder | undefined {
  const [folder, base = '', name = ''] = NEAREST.exec(path) ?? [];
  return folder === undefined
    ? undefined
    : { path: folder, base: base || '/', name, hosts: READERS[name] ?? [] };
}
