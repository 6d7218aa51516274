// Needs no test framework, so the editor suite and the conformance test can use it too.
import fs from 'node:fs';
import path from 'node:path';

export type Tree = Record<string, string | Buffer>;

/** A SKILL.md; `more` is further frontmatter lines. */
export function skillFile(name: string, description: string, more = '', body = 'Follow the steps.\n') {
  return `---\nname: ${name}\ndescription: ${description}\n${more && `${more.trimEnd()}\n`}---\n\n${body}`;
}

export function writeTree(folder: string, files: Tree) {
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
}

export function readJsonLines(file: string) {
  return fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
