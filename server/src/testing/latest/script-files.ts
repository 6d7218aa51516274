import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { Skill } from '../../skill/skill';
import { disk } from '../../base/disk';
import { childPath, isInside, joinPath, nameOf, parentOf, selfAndParents } from '../../base/paths';

const MAX_FILES = 10_000;
const MAX_HASHED_BYTES = 16 * 1024 * 1024;
/** The coarsest file systems keep time in steps of this, so a newer file may change again unnoticed. */
const TIMESTAMP_STEP_MS = 2000;
const INSTALLED_OR_CACHED = /^(\.git|node_modules|\.?venv|__pycache__|\.\w+_cache|\.DS_Store)$/;
const CODE = /\.(py|[cm]?[jt]s|sh)$/;
const PATH_UPWARDS = /(?<![\w.])\.\.\/[\w./@-]*\w/g;
const PYTHON_IMPORT = /^[ \t]*(?:from|import)[ \t]+(\w+)/gm;
/** A way up that is not spelt `../name`, as in `join(__dirname, '..', 'data')` or `Path(__file__).parents[2] / "data"`. */
const CLIMB =
  /['"`]\.\.(\/\.\.)*\/?['"`]|\.parent\.parent\b|\.parents\[|dirname\(\s*[\w.]*dirname\(|\bpardir\b/;
const QUOTED_PATH = /(?<=['"`])[\w.][\w./@-]*\w(?=['"`])/g;
const PYTHON_TEST = /^test_.*\.py$|_test\.py$/;

/** Digests by path. */
type FileDigests = ReadonlyMap<string, string>;

/** A file that changed while scripts ran. */
export interface WrittenFile {
  /** Its digest after the run, and the one that this counts as. Empty for no file. */
  readonly left: string;
  readonly countsAs: string;
}

interface FileFacts {
  readonly stamp: string;
  readonly digest: string;
  readonly pathsUpwards: readonly string[];
  readonly imports: readonly string[];
  /** What it may use in any folder above the skill. */
  readonly namesAbove: readonly string[];
}

/** The files that a skill's scripts may read. They come from the disk, as an interpreter sees no unsaved text. */
export class ScriptFiles {
  readonly written = new Map<string, WrittenFile>();
  /** What the author has saved or created in the editor since scripts last started. None of it is their output. */
  readonly saved = new Set<string>();
  private readonly facts = new Map<string, FileFacts>();
  private readonly bySkill = new Map<string, FileDigests>();

  /** The disk may have changed. */
  invalidate(): void {
    this.bySkill.clear();
  }

  /** Digests of a skill's files, ignoring what its scripts wrote. */
  inputsOf(skill: Skill): FileDigests {
    const inputs = new Map(this.digestsOf(skill));
    for (const [path, { left, countsAs }] of this.written) {
      const isRelevant = isInside(skill.folder, path) || inputs.has(path);
      if (!isRelevant || (inputs.get(path) ?? '') !== left) continue;
      if (countsAs) inputs.set(path, countsAs);
      else inputs.delete(path);
    }
    return inputs;
  }

  /** Call before scripts start, and the returned function after they end, so that files they write make no result stale. */
  watch(skills: readonly Skill[]): () => void {
    const read = (): FileDigests => {
      this.invalidate();
      return new Map(skills.flatMap((skill) => [...this.digestsOf(skill)]));
    };
    const before = read();
    this.saved.clear();
    return () => {
      const after = read();
      for (const path of new Set([...before.keys(), ...after.keys()])) {
        const [found, left] = [before.get(path) ?? '', after.get(path) ?? ''];
        const isAuthors = CODE.test(path) || [...this.saved].some((saved) => isInside(saved, path));
        if (found === left || isAuthors) continue;
        // One change to an existing file may be its author's. It is output when it changes in the next run too.
        const earlier = this.written.get(path);
        this.written.set(path, {
          left,
          countsAs: earlier?.left === found ? earlier.countsAs : found && left,
        });
      }
    };
  }

  private digestsOf(skill: Skill): FileDigests {
    const digests = this.bySkill.get(skill.file) ?? this.read(skill);
    this.bySkill.set(skill.file, digests);
    return digests;
  }

  private read(skill: Skill): FileDigests {
    const digests = new Map<string, string>();
    const paths = new Set(skill.isLoose ? [skill.entryScript ?? []].flat() : [skill.folder]);
    const realFolders = new Set<string>();
    for (const path of paths) {
      // Too many to compare, so any change on the disk counts.
      if (paths.size > MAX_FILES) return new Map([[skill.folder, randomUUID()]]);
      if (disk.kindOf(path) === 'folder') {
        const real = disk.realPath(path);
        if (realFolders.has(real)) continue;
        realFolders.add(real);
        for (const { name } of disk.list(path))
          if (!INSTALLED_OR_CACHED.test(name)) paths.add(childPath(path, name));
        continue;
      }
      const facts = this.factsOf(path);
      if (!facts) continue;
      digests.set(path, facts.digest);
      for (const shared of sharedFilesOf(skill, path, facts)) paths.add(shared);
    }
    return digests;
  }

  private factsOf(path: string): FileFacts | undefined {
    try {
      const stats = fs.statSync(path);
      if (!stats.isFile()) return undefined;
      const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
      const known = this.facts.get(path);
      if (known?.stamp === stamp) return known;
      const bytes = stats.size > MAX_HASHED_BYTES ? Buffer.from(stamp) : fs.readFileSync(path);
      const code = CODE.test(path) ? bytes.toString() : '';
      const facts = {
        stamp,
        digest: createHash('sha256').update(`${stats.mode} `).update(bytes).digest('base64url'),
        pathsUpwards: code.match(PATH_UPWARDS) ?? [],
        imports: path.endsWith('.py')
          ? Array.from(code.matchAll(PYTHON_IMPORT), ([, name = '']) => name)
          : [],
        namesAbove: namesAboveIn(path, code),
      };
      if (Date.now() - stats.ctimeMs > TIMESTAMP_STEP_MS) this.facts.set(path, facts);
      return facts;
    } catch {
      // A script cannot read it either.
      return undefined;
    }
  }
}

/** What a script names elsewhere in the project, such as a library that several skills share. */
function sharedFilesOf({ folder, boundary }: Skill, script: string, facts: FileFacts): string[] {
  const above = [...selfAndParents(parentOf(folder))].filter((each) => isInside(boundary, each));
  const named = [
    ...facts.pathsUpwards.flatMap((path) => [joinPath(parentOf(script), path), joinPath(folder, path)]),
    ...facts.imports.flatMap((name) => above.map((each) => childPath(each, name))),
    ...facts.namesAbove
      .flatMap((name) => above.map((each) => joinPath(each, name)))
      .filter((path) => disk.kindOf(path)),
  ].filter((path) => isInside(boundary, path) && !isInside(path, folder) && !isInside(folder, path));
  // An import leaves out the extension, and a shared script may import those beside it.
  const isShared = !isInside(folder, script);
  const beside = isShared && CODE.test(script) ? codeIn(parentOf(script)) : [];
  return [...named.flatMap((path) => [path, `${path}.py`, `${path}.js`, `${path}.json`]), ...beside].filter(
    (path) => !INSTALLED_OR_CACHED.test(nameOf(path)),
  );
}

function namesAboveIn(path: string, code: string): string[] {
  const names = new Set(CLIMB.test(code) ? code.match(QUOTED_PATH) : []);
  // These decide how Node.js and pytest run a file, though it does not name them.
  if (path.endsWith('.js')) names.add('package.json');
  if (PYTHON_TEST.test(nameOf(path))) names.add('conftest.py');
  return [...names];
}

function codeIn(folder: string): string[] {
  return disk.list(folder).flatMap(({ name }) => (CODE.test(name) ? childPath(folder, name) : []));
}
