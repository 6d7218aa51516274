import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes the library's type declarations, and an ES module over its one CommonJS bundle. */
export function writeLibraryFiles(root) {
  const types = readFileSync(join(root, 'server/src/library/types.ts'), 'utf8');
  writeFileSync(
    join(root, 'dist/library.d.ts'),
    `${types}\nexport declare const openProject: OpenProject;\n`,
  );
  writeFileSync(
    join(root, 'dist/library.mjs'),
    "import library from './library.js';\n\nexport const { openProject } = library;\nexport default library;\n",
  );
}
