// A terminal obeys control characters. CI runners obey a line that starts with "::", and "##[" or "##vso[" anywhere.
const OBEYED =
  /(?![\t\n])[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]|:(?=:)(?<=^[^\S\n]*:)|\[(?<=##[a-z]{0,10}\[)/gmu;

/** Spells whatever would be obeyed as JSON does, so JSON keeps its value and plain text stays readable. */
export function escapeText(text: string): string {
  return text.replace(OBEYED, (character) => `\\u${hexOf(character).padStart(4, '0')}`);
}

/** The same for XML and HTML. */
export function escapeMarkup(markup: string): string {
  return markup.replace(OBEYED, (character) => `&#x${hexOf(character)};`);
}

function hexOf(character: string): string {
  return character.charCodeAt(0).toString(16);
}
