import type { SourceFile, Span } from '../base/source';
import { readJson } from './json';
import type { DataDocument, DataNode, SyntaxFault } from './node';

// Files with one record on each line. Each is read as a list of its records.

type Tree = Pick<DataDocument, 'root' | 'faults'>;

/** Blank lines and comment lines are skipped, as most readers of the format do. */
export function readJsonLines(source: SourceFile, span: Span): Tree {
  const lines = [...source.text.matchAll(/^[ \t]*(?!#|\/\/)\S[^\r\n]*/gm)].flatMap(({ 0: line, index }) =>
    // To a regular expression U+2028 starts a line too, but JSON may hold it in a string.
    index > 0 && !/[\r\n]/.test(source.text.charAt(index - 1))
      ? []
      : readJson(source, { start: index, end: index + line.length }),
  );
  return {
    root: listOf(
      lines.flatMap(({ root }) => root ?? []),
      span,
    ),
    faults: lines.flatMap(({ faults }) => faults),
  };
}

/** The first row names the columns. Commas, semicolons or tabs may separate them, and every cell is text. */
export function readCsv({ text }: SourceFile, span: Span): Tree {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  const { parse } = require('papaparse') as typeof import('papaparse');
  const rows: DataNode[] = [];
  const faults: SyntaxFault[] = [];
  let columns: string[] | undefined;
  let end = 0;
  parse<string[]>(text, {
    delimiter: /^[^,;\t\r\n]*([,;\t])/m.exec(text.replace(/^#.*/gm, ''))?.[1] ?? ',',
    step({ data: cells, errors: [error], meta }) {
      const row = { start: end, end: (end = meta.cursor) };
      if (cells.every((cell) => !cell.trim()) || (!columns && text[row.start] === '#')) return;
      if (!columns) return void (columns = cells.map((cell) => cell.trim()));
      if (text[row.start] === '#' && cells.length < columns.length) return;
      const isTooLong = cells.slice(columns.length).some((cell) => cell.trim());
      const message = error?.message ?? (isTooLong ? 'More cells than columns' : undefined);
      if (message) faults.push({ code: 'CSV', message, span: row });
      rows.push(recordOf(columns, cells, text.slice(row.start, row.end), row));
    },
  });
  return { root: listOf(rows, span), faults };
}

function recordOf(columns: readonly string[], cells: readonly string[], line: string, row: Span): DataNode {
  let offset = 0;
  const entries = columns.map((key, column) => {
    const cell = cells[column] ?? '';
    const written = cell.replaceAll('"', '""');
    const start = Math.max(offset, line.indexOf(written, offset));
    offset = Math.min(line.length, start + written.length);
    const span = { start: row.start + start, end: row.start + offset };
    const value: DataNode = { kind: 'scalar', value: cell.trim() || null, span, style: 'plain' };
    return { key, keySpan: span, value };
  });
  return { kind: 'map', entries, span: row, flow: true };
}

function listOf(items: readonly DataNode[], span: Span): DataNode | undefined {
  return items.length > 0 ? { kind: 'list', items, span, flow: false } : undefined;
}
