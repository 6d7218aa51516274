import { styleText } from 'node:util';

export const EXIT = { fine: 0, failed: 1, unusable: 2 } as const;

/** Keeps a user's text from steering the terminal, or from starting a line that a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(/\r?\n|\t/g, ' ').replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Plain unless the output is a terminal that wants colour. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return styleText(style, text, { stream: process.stdout, validateStream: true });
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Says why the command could not do its work, and sets the exit code. */
export function fail(message: string): void {
  console.error(`error: ${printable(message)}`);
  process.exitCode = EXIT.unusable;
}
