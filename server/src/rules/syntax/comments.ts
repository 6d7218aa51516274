const MARKER = /[ \t]#[ \t]?(?:TODO|FIXME|NOTE|skilldesk-)/;
const SET_OFF = new RegExp(String.raw`(?<=[.!?。！？\]\s])[ \t]#(?:\s|$)|${MARKER.source}`);

/**
 * Where a comment that was written on purpose starts in a line of unquoted text: one set off by several
 * spaces or after a full stop, with a space behind its `#`. Any other ` #` is taken for part of the text.
 */
export function deliberateCommentIn(line: string): number | undefined {
  const match = SET_OFF.exec(line);
  return match ? line.slice(0, match.index).trimEnd().length : undefined;
}

/** Whether unquoted text has a `#` that could be either. "Bed #4" is text; "# TODO", or one word set apart, is a comment. */
export function hasAmbiguousHash(written: string): boolean {
  const [text = ''] = written.includes('\n')
    ? [written]
    : written.replace(/ {2}# \w+\s*$/, '').split(MARKER, 1);
  return /\s#(\s|$)|[.!?。！？\s]\s#/.test(text);
}
