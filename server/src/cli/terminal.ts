import fs from 'node:fs';
import { styleText } from 'node:util';
import { UserError } from '../base/faults';
import { describeWriteFault } from '../base/write';
import { escapeText } from './escape';

export const EXIT = { passed: 0, failed: 1, errored: 2 } as const;

// eslint-disable-next-line no-control-regex -- what `paint` adds
const COLOUR = /(\x1b\[\d+m)/;

/** A user's text on one line, without characters that would steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\r?\n|\t/g, ' ').replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Plain unless the output is a terminal that wants colour. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return styleText(style, text, { stream: process.stdout, validateStream: true });
}

/** Output whose format has been escaped in its own way. */
export interface Escaped {
  readonly escaped: string;
}

/** Nothing in text or JSON but its colours can act on a terminal or a CI runner. */
export function print(output: string | Escaped): void {
  const text = `${typeof output === 'string' ? escapeAroundColours(output) : output.escaped}\n`;
  try {
    // Node's stream for a file takes a short write for a whole one.
    if (fs.fstatSync(process.stdout.fd).isFile()) fs.writeFileSync(process.stdout.fd, Buffer.from(text));
    else process.stdout.write(text);
  } catch (error) {
    throw outputError(error);
  }
}

function escapeAroundColours(text: string): string {
  return text
    .split(COLOUR)
    .map((part, index) => (index % 2 === 1 ? part : escapeText(part)))
    .join('');
}

export function outputError(cause: unknown): UserError {
  return new UserError(
    `Standard output cannot be written, so it is incomplete. ${describeWriteFault(cause)}`,
  );
}

export function printError(text: string): void {
  process.stderr.write(`${escapeText(text)}\n`);
}

/** Says why the command could not do its work, and sets the exit code. */
export function fail(message: string): void {
  printError(`error: ${printable(message)}`);
  process.exitCode = EXIT.errored;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** In aligned columns. The first row is the heading. */
export function table(
  rows: readonly (readonly (string | number)[])[],
  style: Parameters<typeof paint>[0],
): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const [heading = '', ...lines] = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths?.[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [paint(style, heading), ...lines];
}

/** With a blank line between those that have any lines. */
export function paragraphs(blocks: readonly (readonly string[])[]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
