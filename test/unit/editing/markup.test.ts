import { expect, test } from 'vitest';
import { code, link, paragraphs, plain, table, withoutMarkup } from '../../../server/src/editing/markup';

test.each(['a *b* [c](<d>) \\ `e` | f', '1. **x**', '# _y_ $5'])(
  '%s reads the same without markup',
  (text) => {
    for (const marked of [plain(text), code(text), `**${plain(text)}**`, link(text, '/a b/c')])
      expect(withoutMarkup(marked)).toBe(text);
  },
);

test('a table keeps its rows, and a code block its text', () => {
  const card = paragraphs(table(['A', 'B'], [[code('x'), 'y']]), '```yaml\nkey: [**]\n```');
  expect(withoutMarkup(card)).toBe('| A | B |\n| x | y |\n\nkey: [**]');
});
