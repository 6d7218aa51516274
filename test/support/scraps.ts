import fc from 'fast-check';

const SCRAPS = [
  ...['\n', '\n', '\n  ', '\n    ', '\n  - ', '\n- ', '\r\n', ' ', '\t', '\n---\n', '\n...\n', '\n? '],
  ...[
    ': ',
    ':',
    '：',
    ',',
    '"',
    "'",
    '[',
    ']',
    '{',
    '}',
    '|',
    '>',
    ' #',
    '\\',
    '&a ',
    '*a',
    '!!str ',
    '<<: ',
    '%',
  ],
  ...[
    '\n# ',
    '\n## Parameters\n',
    '\n```json\n',
    '\n```\n',
    '~~~',
    '<!--',
    '-->',
    '](',
    '../',
    '/',
    '$',
    '${',
    '`',
  ],
  ...['name', 'description', 'parameters', 'properties', 'required', 'type', '$ref', '#/', 'dependencies'],
  ...[
    'steps',
    'skill',
    'with',
    'input.',
    'routing',
    'expect',
    'rules',
    'get-forecast',
    '__proto__',
    'constructor',
  ],
  ...['a', '1', '2.10', 'null', '天气', '😀', '\u0002', '\u001f', '\u0018', '\u2028', '\uFEFF'],
];

/** Half-typed text, made of the pieces that mean something to our parsers. */
export const scraps = fc
  .array(fc.constantFrom(...SCRAPS), { maxLength: 30, size: 'max' })
  .map((parts) => parts.join(''));

/** The text with scraps typed over some part of it. */
export function damaged(text: string) {
  return fc
    .tuple(fc.nat(text.length), fc.nat(12), scraps, fc.nat(8))
    .map(
      ([at, removed, typed, length]) => text.slice(0, at) + typed.slice(0, length) + text.slice(at + removed),
    );
}
