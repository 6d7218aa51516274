import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withHostTables } from '../../../scripts/host-tables';

test('the tables in docs/hosts.md are what `npm run docs` writes', () => {
  const page = fs.readFileSync(path.join(__dirname, '../../../docs/hosts.md'), 'utf8');
  expect(withHostTables(page)).toBe(page);
  expect(withHostTables(page.replace('| `codex` |', '| `stale` |'))).toBe(page);
});
