import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FRONTMATTER_KEYS } from '../../../server/src/hosts/keys';
import { PROFILES } from '../../../server/src/hosts/profiles';

const FOLDER = path.join(__dirname, '../../../server/src/rules');
const SOURCES = fs
  .readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, text: fs.readFileSync(path.join(FOLDER, file), 'utf8') }));
const ids = PROFILES.map(({ id }) => id).join('|');
const labels = PROFILES.map(({ label }) => label).join('|');

// Explanations and examples may name hosts. Code asks a profile for its `kind`, `keys` or `quirks`.
test.each([
  ["a host's id", `['"](${ids})['"]`, "hosts.includes('codex')"],
  ["one host's profile or parser", String.raw`\bHOSTS\.\w|hosts/(profiles|parsers)/`, 'HOSTS.spec'],
  [
    "a host's name in a message",
    String.raw`l10n\.t\(\s*['"].*(${labels})`,
    "l10n.t(\n  'In Codex it fails.')",
  ],
  ['an editor command or URI', String.raw`['"\x60]skilldesk\.(?!yaml)|vscode-uri`, "'skilldesk.selectBlank'"],
])('no rule holds %s', (_, pattern, sample) => {
  const forbidden = new RegExp(pattern);
  expect(sample).toMatch(forbidden);
  expect(SOURCES).not.toEqual([]);
  expect(SOURCES.filter(({ text }) => forbidden.test(text)).map(({ file }) => file)).toEqual([]);
});

test('every key that a profile names is defined', () => {
  const named = PROFILES.flatMap(({ keys = [] }) => keys.filter((key) => typeof key === 'string'));
  expect(named.filter((name) => !FRONTMATTER_KEYS.has(name))).toEqual([]);
});
