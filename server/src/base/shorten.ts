/** Cuts a user's text for display, and marks the cut. */
export function shorten(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength).toWellFormed()}…` : text;
}

/** Keeps the start and the end, with `mark` on a line between them. */
export function shortenMiddle(text: string, maxLength: number, mark: string): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength / 2)}\n${mark}\n${text.slice(text.length - maxLength / 2)}`.toWellFormed();
}
