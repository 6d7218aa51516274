import { existsSync } from 'node:fs';
import { join } from 'node:path';

// For a global install from git, npm installs no dependencies in its clone, and then links to the clone that it deletes.
if (process.env.npm_config_global && !existsSync(join(import.meta.dirname, '../node_modules'))) {
  console.error(
    'npm cannot build Skilldesk during a global install from git. Run "npm pack" on the same URL, and install the archive that it makes.',
  );
  process.exit(1);
}
await import('./build.mjs');
