import { readWithin } from '../base/confined';
import { childPath } from '../base/paths';
import { configuredMatcherOf, matcherOf, type Matcher } from '../base/patterns';
import type { Workspace } from '../base/workspace';
import { CONFIG_FILE, DEFAULT_CONFIG, readConfig, type Config } from './config';

const IGNORE_FILE = '.gitignore';
/** These change what is searched in and below their folder. */
export const SCOPE_FILES = [CONFIG_FILE, IGNORE_FILE, '.git'];

const NEVER_SEARCHED = new Set(['.git', 'node_modules', '.venv', '__pycache__']);

interface Patterns {
  readonly folder: string;
  readonly matcher: Matcher;
}

/** What a folder inherits from those above it: the nearest configuration, and what to leave out. */
export class Scope {
  static readonly outermost = new Scope(DEFAULT_CONFIG, [], [], true);
  static readonly outermostWithIgnored = new Scope(DEFAULT_CONFIG, [], [], false);

  private constructor(
    readonly config: Config,
    private readonly ignored: readonly Patterns[],
    private readonly excluded: readonly Patterns[],
    private readonly followsGit: boolean,
  ) {}

  /** `has` tells whether the folder holds an entry of that name. */
  enter(workspace: Workspace, boundary: string, folder: string, has: (name: string) => boolean): Scope {
    const isUnchanged = this.ignored.length + this.excluded.length === 0 && !SCOPE_FILES.some(has);
    if (isUnchanged) return this;
    const patternsIn = (name: string): Patterns => ({
      folder,
      matcher: matcherOf(workspace.read(childPath(folder, name))?.text ?? ''),
    });
    let { config, ignored, excluded } = this.admitting(folder);
    if (this.followsGit && has('.git')) ignored = [patternsIn('.git/info/exclude')];
    if (this.followsGit && has(IGNORE_FILE)) ignored = [patternsIn(IGNORE_FILE), ...ignored];
    if (has(CONFIG_FILE)) {
      config = readConfig(readWithin(workspace, boundary, folder, childPath(folder, CONFIG_FILE)));
      excluded = [{ folder, matcher: configuredMatcherOf(config.exclude) }, ...excluded];
    }
    return new Scope(config, ignored, excluded, this.followsGit);
  }

  /** Forgets the patterns that match the folder itself, which the user named or an inner file let back in. */
  private admitting(folder: string): Scope {
    const admits = (patterns: Patterns): boolean => !matches([patterns], `${folder}/`);
    return new Scope(this.config, this.ignored.filter(admits), this.excluded.filter(admits), this.followsGit);
  }

  leavesOutFolder(path: string, name: string): boolean {
    return NEVER_SEARCHED.has(name) || this.leavesOut(`${path}/`);
  }

  leavesOut(path: string): boolean {
    return matches(this.excluded, path) || matches(this.ignored, path);
  }
}

/** The innermost ignore file with a matching pattern decides, as in git. */
function matches(innermostFirst: readonly Patterns[], path: string): boolean {
  for (const { folder, matcher } of innermostFirst) {
    const { ignored, unignored } = matcher.test(path.slice(childPath(folder, '').length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
