import { createVSIX } from '@vscode/vsce';
import { join } from 'node:path';
import './build.mjs';

const root = join(import.meta.dirname, '..');

await createVSIX({
  cwd: root,
  packagePath: join(root, 'skilldesk.vsix'),
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
