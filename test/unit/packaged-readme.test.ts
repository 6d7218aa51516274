import fs from 'node:fs';
import { expect, test } from 'vitest';
import { packagedReadme } from '../../scripts/packaged-readme.mjs';

test('the packaged README keeps its text and web links, and no link or image that would be dead', () => {
  const readme =
    '![A](a.png)\n\nSee [b](docs/b.md#c) and [d](https://d.example).\n\n## Manual\n\n| [e](e.md) |\n\n## More\n';
  expect(packagedReadme(readme)).toMatch(
    /^See b and \[d\]\(https:\/\/d.example\).\n\n## Manual\n\nThe manual[^|]*## More\n$/,
  );
  const real = packagedReadme(fs.readFileSync(new URL('../../README.md', import.meta.url), 'utf8'));
  expect(real).not.toMatch(/\]\((?!https:|#)/);
});
