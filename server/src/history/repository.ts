import * as l10n from '@vscode/l10n';
import { execFile, execFileSync } from 'node:child_process';
import nodePath from 'node:path';
import { UserError } from '../workspace/faults';
import { childPath, selfAndParents } from '../workspace/paths';
import { findProgram } from '../workspace/programs';
import type { Workspace } from '../workspace/workspace';

export interface TreeEntry {
  /** From the top of the repository. */
  readonly path: string;
  readonly kind: 'file' | 'program' | 'link' | 'submodule';
  readonly id: string;
}

export interface Revision {
  readonly ref: string;
  readonly subject: string;
}

const KINDS_BY_MODE: Record<string, TreeEntry['kind']> = {
  '100755': 'program',
  '120000': 'link',
  '160000': 'submodule',
};

const RECENT_REVISIONS = '20';

/** Asks git about a repository. Nothing here writes to it or to its index. */
export class Repository {
  constructor(readonly folder: string) {}

  static around(workspace: Workspace, path: string): Repository | undefined {
    const top = [...selfAndParents(path)].find((folder) => workspace.kindOf(childPath(folder, '.git')));
    return top === undefined ? undefined : new Repository(top);
  }

  /** The only place where a user's ref meets git: it goes in as data, and a commit id comes out. */
  async commitOf(ref: string): Promise<string | undefined> {
    if (/\p{Cc}/u.test(ref)) return undefined;
    const answer = await this.run(['cat-file', '--batch-check'], `${ref}^{commit}\n`);
    return /^([0-9a-f]+) commit \d+\n$/.exec(answer.toString())?.[1];
  }

  async treeOf(commit: string): Promise<TreeEntry[]> {
    return (await this.records(['ls-tree', '-r', '-z', commit])).map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , id = ''] = record.slice(0, tab).split(' ');
      return { path: record.slice(tab + 1), kind: KINDS_BY_MODE[mode] ?? 'file', id };
    });
  }

  /** The content of each object, by its id. */
  async contentsOf(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const output = await this.run(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
    const contents = new Map<string, Buffer>();
    for (let at = 0; at < output.length;) {
      const start = output.indexOf('\n', at) + 1;
      const [id = '', , size] = output.toString('utf8', at, start - 1).split(' ');
      if (size === undefined) throw this.failure(`${id} missing`);
      contents.set(id, output.subarray(start, start + Number(size)));
      at = start + Number(size) + 1;
    }
    return contents;
  }

  /** Blocks, so it is for the odd file that was not read ahead. */
  contentOf(id: string): Buffer {
    return execFileSync(gitProgram(), this.argumentsFor(['cat-file', 'blob', id]), processOptions());
  }

  /** Files that differ from the commit by more than line ends, and new ones that git does not ignore. */
  async changedSince(commit: string): Promise<string[]> {
    // `git diff` would rewrite the index. `diff-index` trusts a file's date unless -G makes it read the file.
    const byContent = ['--numstat', '--text', '-G.', '--ignore-cr-at-eol', '--no-textconv', '--no-renames'];
    const [counts, untracked] = await Promise.all([
      this.records(['diff-index', '-z', ...byContent, commit, '--']),
      this.records(['ls-files', '-z', '--others', '--exclude-standard']),
    ]);
    const edited = counts.filter((count) => !count.startsWith('0\t0\t'));
    const paths = [...edited.map((count) => count.replace(/^\S+\t\S+\t/, '')), ...untracked];
    return paths.map((path) => childPath(this.folder, path));
  }

  /** Branches and tags, then commits, the latest of each first. */
  async recentRevisions(): Promise<Revision[]> {
    const named = ['for-each-ref', '--sort=-creatordate', '--format=%(refname:short) %(subject)'];
    const commits = ['log', '--no-show-signature', '--format=%h %s'];
    const outputs = await Promise.all([
      this.run([...named, '--count', RECENT_REVISIONS, 'refs/heads', 'refs/tags', 'refs/remotes']),
      this.run([...commits, '--max-count', RECENT_REVISIONS]),
    ]);
    const lines = outputs.join('').matchAll(/^(\S+) (.*)$/gm);
    return Array.from(lines, ([, ref = '', subject = '']) => ({ ref, subject }));
  }

  /** The file that grows whenever HEAD moves. */
  async headLog(): Promise<string> {
    const path = await this.run(['rev-parse', '--git-path', 'logs/HEAD']);
    return nodePath.resolve(this.folder, path.toString().trimEnd());
  }

  private async records(command: readonly string[]): Promise<string[]> {
    return (await this.run(command)).toString().split('\0').filter(Boolean);
  }

  private run(command: readonly string[], input = ''): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const git = execFile(
        gitProgram(),
        this.argumentsFor(command),
        processOptions(),
        (error, stdout, stderr) => {
          if (error) reject(this.failure(stderr.toString().trim() || error.message));
          else resolve(stdout);
        },
      );
      // When git ends without reading, its exit code tells why.
      git.stdin?.on('error', () => {}).end(input);
    });
  }

  private argumentsFor(command: readonly string[]): string[] {
    return ['-C', this.folder, '-c', 'core.fsmonitor=false', ...command];
  }

  private failure(reason: string): UserError {
    return new UserError(l10n.t('Git could not read the history of {0}: {1}', this.folder, reason));
  }
}

function gitProgram(): string {
  const program = findProgram('git');
  if (!program) throw new UserError(l10n.t('Git was not found. Install it to compare versions.'));
  return program;
}

function processOptions(): {
  encoding: 'buffer';
  maxBuffer: number;
  windowsHide: true;
  env: NodeJS.ProcessEnv;
} {
  // A partial clone would otherwise fetch what it lacks, with a command that the repository chooses.
  const env = { ...process.env, GIT_ALLOW_PROTOCOL: 'none' };
  return { encoding: 'buffer', maxBuffer: Infinity, windowsHide: true, env };
}
