export function oneLine(text: string): string {
  // Most text has only lone spaces, and replacing each of them is slow.
  return (/[^ -~]| {2}/.test(text) ? text.replace(/\p{White_Space}+/gu, ' ') : text).trim();
}
