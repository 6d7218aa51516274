import { createVSIX } from '@vscode/vsce';
import fs from 'node:fs';
import { join } from 'node:path';
import './build.mjs';
import { packagedReadme } from './packaged-readme.mjs';

const root = join(import.meta.dirname, '..');

const readmePath = '.cache/README.md';
fs.mkdirSync(join(root, '.cache'), { recursive: true });
fs.writeFileSync(join(root, readmePath), packagedReadme(fs.readFileSync(join(root, 'README.md'), 'utf8')));

// With no repository to resolve them against, vsce refuses any relative link that is left in the README.
await createVSIX({
  cwd: root,
  packagePath: join(root, 'skilldesk.vsix'),
  dependencies: false,
  allowMissingRepository: true,
  readmePath,
});
