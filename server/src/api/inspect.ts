import * as l10n from '@vscode/l10n';
import { disk } from '../base/disk';
import { UserError } from '../base/faults';
import { childPath, isInside, nameOf, parentOf } from '../base/paths';
import { legibleText, positionAt, type SourceFile } from '../base/source';
import { readZip } from '../base/zip';
import { nodeAt, stringOf } from '../formats/node';
import { FACT_KINDS, factsIn, type FactKind } from '../skill/contents/facts';
import { isMarkdown, isScript, isText, markdownOf } from '../skill/contents/kinds';
import { SKILL_FILE } from '../skill/read';

const MAX_FILES = 50_000;

interface Fact {
  /** From the folder or zip that was inspected. */
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
}

export interface UnreadFile {
  readonly file: string;
  readonly reason: 'binary' | 'too-large' | 'unreadable' | 'link' | 'dependencies';
}

export interface Inspection extends Readonly<Record<FactKind, readonly Fact[]>> {
  readonly skills: readonly { readonly name: string; readonly file: string }[];
  /** How many files were read. */
  readonly files: number;
  readonly notRead: readonly UnreadFile[];
}

/**
 * Lists what the files in a folder or zip would do, and runs none of them. It obeys no `.gitignore`, `exclude` or
 * ignore comment, since those come from the author of what is being inspected.
 */
export async function inspect(path: string): Promise<Inspection> {
  const kind = disk.kindOf(path);
  if (!kind) throw new UserError(l10n.t('There is no file or folder "{0}". Check the path.', path));
  const isZip = kind === 'file' && nameOf(path).toLowerCase() !== SKILL_FILE.toLowerCase();
  const folder = kind === 'file' ? parentOf(path) : path;
  const facts = Object.fromEntries(FACT_KINDS.map((each) => [each, [] as Fact[]])) as Record<
    FactKind,
    Fact[]
  >;
  const skills: { name: string; file: string }[] = [];
  const notRead: UnreadFile[] = [];
  let files = 0;
  for (const found of isZip ? await readZip(path) : filesIn(folder, folder, '')) {
    if (files + notRead.length >= MAX_FILES)
      throw new UserError(
        l10n.t('There are more than {0} files. Inspect one skill or plugin at a time.', MAX_FILES),
      );
    const source = 'reason' in found ? found : asText(found);
    if ('reason' in source) {
      notRead.push(source);
      continue;
    }
    files++;
    const file = source.path;
    if (nameOf(file) === SKILL_FILE) {
      const declared = stringOf(nodeAt(markdownOf(source).frontmatter?.root, 'name'));
      skills.push({ name: declared ?? nameOf(parentOf(childPath(folder, file))), file });
    }
    const inFile = factsIn(source);
    for (const each of FACT_KINDS)
      for (const { span, text } of inFile[each])
        facts[each].push({ file, line: positionAt(source, span.start).line + 1, text });
  }
  if (files + notRead.length === 0)
    throw new UserError(l10n.t('"{0}" holds no files. Check the path.', path));
  return { skills, files, ...facts, notRead };
}

function asText(source: SourceFile): SourceFile | UnreadFile {
  const { path: file, fault } = source;
  if (fault && fault !== 'not-utf8') return { file, reason: fault === 'too-large' ? fault : 'unreadable' };
  if (isText(source)) return { ...source, fault: undefined };
  // A stray NUL, or UTF-16, must not hide a file that is still read or run.
  const legible = { ...source, text: legibleText(source), fault: undefined };
  return isMarkdown(file) || isScript(legible) ? legible : { file, reason: 'binary' };
}

/** Each with its path from the top. A link to a file inside is read under both names, and no other link is followed. */
function* filesIn(top: string, folder: string, prefix: string): Generator<SourceFile | UnreadFile> {
  const entries = disk.list(folder);
  if (entries.length === 0 && disk.isClosed?.(folder)) yield { file: prefix || '.', reason: 'unreadable' };
  for (const { name, kind, isLink } of entries) {
    const [path, file] = [childPath(folder, name), prefix + name];
    if (name === '.git') continue;
    if (isLink && (kind === 'folder' || !isInside(disk.realPath(top), disk.realPath(path))))
      yield { file, reason: 'link' };
    else if (name === 'node_modules' || name === '.venv') yield { file, reason: 'dependencies' };
    else if (kind === 'folder') yield* filesIn(top, path, `${file}/`);
    else {
      const source = disk.read(path);
      yield source ? { ...source, path: file } : { file, reason: 'unreadable' };
    }
  }
}
