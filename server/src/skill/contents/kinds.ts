import type { SourceFile } from '../../base/source';
import { bodyStartOf, fencesOf, readFrontmatter } from '../frontmatter';
import { derived } from '../../base/derived';
import type { SkillMarkdown } from '../skill';

const BINARY =
  /\.(png|jpe?g|gif|webp|ico|pdf|ttf|otf|woff2?|zip|gz|tgz|mp[34]|wav|docx|xlsx|pptx|pyc|wasm|so|dll|exe)$/i;
const SCRIPT = /\.(py|[cm]?[jt]s|sh|bash|zsh|ps1|bat|cmd|rb|pl|php|lua|r|applescript)$/i;

/** Saves reading a file that cannot be text. */
export function hasBinaryName(path: string): boolean {
  return BINARY.test(path);
}

export function isText({ fault, text }: SourceFile): boolean {
  return fault === undefined || (fault === 'not-utf8' && !text.includes('\0'));
}

export function isScript({ path, text }: SourceFile): boolean {
  return SCRIPT.test(path) || text.startsWith('#!/');
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

/** Tests and their data, which hold odd text on purpose. Takes a path from the skill's folder. */
export function isTestFile(path: string): boolean {
  return /(^|\/)(tests?|__tests__|evals?|fixtures?|testdata)\/|(^|\/)(test_|conftest\.)|[._](test|spec)\.\w+$/i.test(
    path,
  );
}

/** Few readers of a reference file need its frontmatter, so that is parsed only for them. */
export const markdownOf = derived((source: SourceFile): SkillMarkdown => ({
  source,
  bodyStart: bodyStartOf(fencesOf(source)),
  get frontmatter() {
    return frontmatterOf(source);
  },
}));

const frontmatterOf = derived(readFrontmatter);
