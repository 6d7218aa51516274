import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

// For a global install from git, npm installs no dependencies in its clone.
if (process.env.npm_config_global && !existsSync(join(root, 'node_modules'))) {
  // Without this option, which pre-commit passes, npm links to the clone that it then deletes.
  if (!process.env.npm_config_install_links) {
    console.error('npm cannot install Skilldesk globally from git this way. Add --install-links.');
    process.exit(1);
  }
  const install = [
    'ci',
    '--global=false',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--prefix',
    root,
  ];
  execFileSync(process.execPath, [process.env.npm_execpath, ...install], { cwd: root, stdio: 'inherit' });
}
await import('./build.mjs');
