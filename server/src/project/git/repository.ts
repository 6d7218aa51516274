import * as l10n from '@vscode/l10n';
import { execFile, execFileSync, type ExecFileOptionsWithBufferEncoding } from 'node:child_process';
import { devNull } from 'node:os';
import nodePath from 'node:path';
import { UserError } from '../../base/faults';
import { childPath, joinPath, selfAndParents } from '../../base/paths';
import { findProgram } from '../../base/programs';
import type { Workspace } from '../../base/workspace';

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
const LIST_UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard'];

const OWN_INDEX = configured(
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  `core.hooksPath=${devNull}`,
);
// Git LFS then leaves a pointer for what it has not already got.
const NO_LFS_DOWNLOAD = configured('lfs.url=file:///', 'lfs.skipDownloadErrors=true');

/** Asks git about a repository. Nothing here writes to it or to its index. */
export class Repository {
  constructor(readonly folder: string) {}

  static around(workspace: Workspace, path: string): Repository | undefined {
    const top = [...selfAndParents(path)].find((folder) => workspace.kindOf(childPath(folder, '.git')));
    return top === undefined ? undefined : new Repository(top);
  }

  /** The only place that passes a user's ref to git. It goes in as data, and a commit id comes out. */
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
      this.records(LIST_UNTRACKED),
    ]);
    const edited = counts.filter((count) => !count.startsWith('0\t0\t'));
    const paths = [...edited.map((count) => count.replace(/^\S+\t\S+\t/, '')), ...untracked];
    return paths.map((path) => childPath(this.folder, path));
  }

  /** What is in the working tree but not in the index. A folder stands for all that is in it. */
  async untracked(which: 'ignored' | 'unignored'): Promise<string[]> {
    const choice = which === 'ignored' ? '--ignored' : '--no-empty-directory';
    const paths = await this.records([...LIST_UNTRACKED, '--directory', choice]);
    return paths.map((path) => joinPath(this.folder, path));
  }

  /** Tracked files that git does not look for in the working tree, as in a sparse checkout. */
  async skippedInCheckout(): Promise<string[]> {
    const records = await this.records(['ls-files', '-z', '-t']);
    return records.flatMap((record) =>
      record.startsWith('S ') ? childPath(this.folder, record.slice(2)) : [],
    );
  }

  /** Those of the paths that git stores through a filter, such as Git LFS. Runs no filter. */
  async filtered(paths: readonly string[]): Promise<Set<string>> {
    const answer = await this.run(['check-attr', '-z', '--stdin', 'filter'], paths.join('\0'));
    const answers = [...answer.toString().matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
    return new Set(
      answers.flatMap(([, path = '', filter]) =>
        filter === 'unspecified' || filter === 'unset' ? [] : path,
      ),
    );
  }

  /** The id that each file would get if it were committed. Empty if one cannot be read. Runs the user's filters. */
  async idsOf(paths: readonly string[]): Promise<Map<string, string | undefined>> {
    // Git reads one path a line, and unquotes it.
    const plain = paths.filter((path) => !/^"|[\r\n]/.test(path));
    const input = plain.map((path) => `${path}\n`).join('');
    const answer = await this.run(['hash-object', '--stdin-paths'], input).catch(() => '');
    const ids = answer.toString().split('\n');
    return new Map(plain.map((path, position) => [path, ids[position]]));
  }

  /** Writes files to `scratch/files` as a checkout would, with an index of its own. One that fails is left out. */
  async checkOut(entries: readonly TreeEntry[], scratch: string): Promise<void> {
    const env = { GIT_INDEX_FILE: nodePath.join(scratch, 'index') };
    const lines = entries.map(
      ({ kind, id, path }) => `${kind === 'program' ? 100755 : 100644} ${id}\t${path}\0`,
    );
    await this.run([...OWN_INDEX, 'update-index', '-z', '--index-info'], lines.join(''), env);
    const command = ['checkout-index', '--all', `--prefix=${scratch}/files/`];
    await this.run([...OWN_INDEX, ...NO_LFS_DOWNLOAD, ...command], '', env).catch(() => {});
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

  private run(command: readonly string[], input = '', env: NodeJS.ProcessEnv = {}): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const git = execFile(
        gitProgram(),
        this.argumentsFor(command),
        processOptions(env),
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

function configured(...settings: string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

function gitProgram(): string {
  const program = findProgram('git');
  if (!program) throw new UserError(l10n.t('Git was not found. Install it to compare versions.'));
  return program;
}

function processOptions(more: NodeJS.ProcessEnv = {}): ExecFileOptionsWithBufferEncoding {
  // A partial clone would otherwise fetch what it lacks, with a command that the repository chooses.
  const env = { ...process.env, ...more, GIT_ALLOW_PROTOCOL: 'none' };
  return { encoding: 'buffer', maxBuffer: Infinity, windowsHide: true, env };
}
