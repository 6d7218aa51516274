import { describeReadFault, UserError } from '../base/faults';
import { lineAround, textAt, type SourceFile, type Span } from '../base/source';
import { readJson } from './json';
import { nestingError } from './limits';
import type { DataDocument } from './node';
import { readCsv, readJsonLines } from './records';
import { readSimpleYaml } from './simple-yaml';
import { readYaml } from './yaml';

const READERS = { json: readJson, yaml: readYaml, jsonl: readJsonLines, csv: readCsv };

function formatOf(path: string): DataDocument['format'] {
  if (/\.json$/i.test(path)) return 'json';
  if (/\.(jsonl|ndjson)$/i.test(path)) return 'jsonl';
  return /\.[ct]sv$/i.test(path) ? 'csv' : 'yaml';
}

/** Parses a file, or one span of it. Never throws: whatever goes wrong becomes a fault. */
export function parseData(
  source: SourceFile,
  format: DataDocument['format'] = formatOf(source.path),
  span: Span = { start: 0, end: source.text.length },
): DataDocument {
  const refuse = (code: string, message: string): DataDocument => {
    const faults = [{ code, message, span: lineAround(source, span.start) }];
    return { source, format, span, root: undefined, faults };
  };
  if (source.fault) return refuse('UNREADABLE', describeReadFault(source.fault));
  const simple = format === 'yaml' && readSimpleYaml(textAt(source, span), span.start);
  if (simple) return { source, format, span, root: simple, faults: [] };
  try {
    return { source, format, span, ...READERS[format](source, span) };
  } catch (error) {
    if (error instanceof UserError) return refuse('LIMIT', error.message);
    // The parsers recurse, so extreme nesting overflows the stack before our own count sees it.
    if (error instanceof RangeError) return refuse('LIMIT', nestingError().message);
    throw error;
  }
}
