/**
 * All matches of a pattern that stays within a line, tried only on the lines where `cue` matches. A pattern that starts
 * by looking behind is slow, as it runs at every character. Both need the `g` flag.
 */
export function matchesOnLines(text: string, cue: RegExp, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  cue.lastIndex = 0;
  for (let found; (found = cue.exec(text));) {
    const start = text.lastIndexOf('\n', found.index) + 1;
    const end = text.indexOf('\n', found.index) + 1 || text.length;
    for (const match of text.slice(start, end).matchAll(pattern))
      matches.push(Object.assign(match, { index: start + match.index }));
    cue.lastIndex = end;
  }
  return matches;
}
