import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { offsetAt, positionAt, sourceFrom } from '../../../server/src/base/source';

it('turns offsets into positions and back as an editor does, in whatever order it is asked', () => {
  const parts = fc.array(fc.constantFrom('a', '潮', '😀', '\n', '\r\n', '\r.'));
  fc.assert(
    fc.property(parts, fc.array(fc.nat()), (pieces, picks) => {
      const source = sourceFrom('/a.md', pieces.join(''));
      const editor = TextDocument.create('', '', 0, source.text);
      for (const pick of picks) {
        const offset = pieces.slice(0, pick % (pieces.length + 1)).join('').length;
        const position = editor.positionAt(offset);
        if (pick % 2) expect(offsetAt(source, position)).toBe(offset);
        else expect(positionAt(source, offset)).toEqual(position);
      }
    }),
  );
});
