import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';

const root = path.join(__dirname, '../..');
const markdown = new MarkdownIt();
const parse = (file: string) => markdown.parse(fs.readFileSync(file, 'utf8'), {});

const filesIn = (folder: string, ending: RegExp) =>
  fs
    .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => ending.test(file))
    .map((file) => path.join(root, folder, file));

const linksIn = (file: string) =>
  parse(file)
    .flatMap((block) => block.children ?? [])
    .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
    .filter((link) => link !== '' && !link.startsWith('https:'));

/** As GitHub and VS Code make them from headings. */
const anchorsIn = (file: string) =>
  parse(file)
    .filter((_, index, blocks) => blocks[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

function isDead(link: string, from: string) {
  const [target, anchor] = decodeURI(link).split('#');
  const file = target ? path.resolve(path.dirname(from), target) : from;
  return !fs.existsSync(file) || (anchor !== undefined && !anchorsIn(file).includes(anchor));
}

const readme = path.join(root, 'README.md');

test('every link, anchor and image in the README and the manual leads somewhere', () => {
  const pages = [readme, path.join(root, 'skills/README.md'), ...filesIn('docs', /\.md$/)];
  const dead = pages.flatMap((page) =>
    linksIn(page)
      .filter((link) => isDead(link, page))
      .map((link) => `${path.relative(root, page)}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const pages = fs.readdirSync(path.join(root, 'docs')).filter((name) => name.endsWith('.md'));
  expect(linksIn(readme)).toEqual(expect.arrayContaining(pages.map((name) => `docs/${name}`)));
});

test('the pages that the source names exist', () => {
  const named = ['client/src', 'server/src', 'scripts']
    .flatMap((folder) => filesIn(folder, /\.(tsx?|mjs)$/))
    .flatMap((file) => fs.readFileSync(file, 'utf8').match(/(?<=[\s`])docs\/[a-z-]+\.md(#[a-z-]+)?/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((link) => isDead(link, readme))).toEqual([]);
});
