/**
 * Where a comment that was written on purpose starts in a line of unquoted text: one set off by several
 * spaces or after a full stop, with a space behind its `#`. Any other ` #` is taken for part of the text.
 */
export function deliberateCommentIn(line: string): number | undefined {
  const match = /(?<=[.!?。！？\]\s])[ \t]#(?:\s|$)|[ \t]#[ \t]?(?:TODO|FIXME|NOTE|skilldesk-)/.exec(line);
  return match ? line.slice(0, match.index).trimEnd().length : undefined;
}
