import { createVSIX } from '@vscode/vsce';
import fs from 'node:fs';
import { join } from 'node:path';
import './build.mjs';
import { packagedReadme } from './packaged-readme.mjs';

const root = join(import.meta.dirname, '..');

/** Writes a changed copy of a file into .cache, and gives its path from the root. */
function copyOf(file, change) {
  const copy = `.cache/${file}`;
  fs.mkdirSync(join(root, '.cache'), { recursive: true });
  fs.writeFileSync(join(root, copy), change(fs.readFileSync(join(root, file), 'utf8')));
  return copy;
}

// With no repository to resolve them against, vsce refuses any relative link that is left in the README.
await createVSIX({
  cwd: root,
  packagePath: join(root, 'skilldesk.vsix'),
  dependencies: false,
  allowMissingRepository: true,
  readmePath: copyOf('README.md', packagedReadme),
  ignoreFile: join(
    root,
    copyOf('.vscodeignore', (text) => text.replace('!README.md', '!docs/*.md')),
  ),
});
