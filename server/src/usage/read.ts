import { isAscii } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';
import { isJsonObject, type JsonObject } from '../formats/node';
import type { LogReader } from './events';
import { loadProgress, saveProgress, type Progress } from './progress';
import { forEachLine, type Line } from './lines';
import { claudeCode } from './readers/claude-code';
import { codex } from './readers/codex';
import { geminiCli } from './readers/gemini-cli';
import { trace } from './readers/trace';

// Claude Code's records are the least distinctive.
const READERS = [trace, codex, geminiCli, claudeCode];
/** A byte order mark, as Windows PowerShell writes, or a brace of two bytes. */
const UTF_16 = /^(\xFF\xFE|\xFE\xFF|\{\0|\0\{)/;

export interface Log extends Pick<Progress, 'events' | 'lines' | 'unreadableLines' | 'unknownRecords'> {
  /** Without what an earlier look had read. */
  readonly bytesRead: number;
}

/** With a cache folder, it goes on from where the last look stopped. */
export async function readLog(file: string, cacheFolder?: string): Promise<Log> {
  const progress = (cacheFolder && loadProgress(cacheFolder, file)) || {
    ...{ offset: 0, lines: 0, unreadableLines: 0, unknownRecords: 0, events: [] },
    context: { folder: geminiProjectOf(file) },
  };
  const start = progress.offset;
  let last: Line | undefined;
  await forEachLine(file, start, (line) => {
    if (progress.offset === 0 && UTF_16.test(line.content?.toString('latin1', 0, 2) ?? ''))
      throw new UserError(l10n.t('It is UTF-16. Save it again with UTF-8 encoding.'));
    if (!line.isEnded) return void (last = line);
    readLine(line, progress);
    progress.offset += line.bytes;
  });
  if (cacheFolder && progress.offset > start) saveProgress(cacheFolder, file, progress);
  if (last) readLine(last, progress);
  return { ...progress, bytesRead: progress.offset - start + (last?.bytes ?? 0) };
}

function readLine({ content }: Line, progress: Progress): void {
  if (content && !isAscii(content) && isIgnored(content)) return void progress.lines++;
  // This also takes off a byte order mark.
  const text = content?.toString().trim();
  if (text === '') return;
  progress.lines++;
  const fields = recordIn(text ?? '');
  if (!fields) return void progress.unreadableLines++;
  const reader = readerOf(fields);
  if (!reader) return void progress.unknownRecords++;
  if (reader.ignores?.(fields)) return;
  const { context, events } = progress;
  for (const event of reader.eventsIn(fields, context))
    events.push({ ...event, host: reader.host, folder: context.folder, folderHash: context.folderHash });
}

/** Decoding UTF-8 costs more than parsing does, and a record has the same shape in Latin-1. */
function isIgnored(content: Buffer): boolean {
  const shape = recordIn(content.toString('latin1')) ?? {};
  return readerOf(shape)?.ignores?.(shape) ?? false;
}

/** Undefined if the text is not JSON. */
function recordIn(text: string): JsonObject | undefined {
  try {
    const record: unknown = JSON.parse(text);
    return isJsonObject(record) ? record : {};
  } catch {
    return undefined;
  }
}

function readerOf(record: JsonObject): LogReader | undefined {
  return READERS.find((reader) => reader.recognises(record));
}

/** Gemini CLI names the project in a file beside `chats`. */
function geminiProjectOf(file: string): string | undefined {
  const chats = file.lastIndexOf(`${path.sep}chats${path.sep}`);
  const marker = path.join(file.slice(0, chats), '.project_root');
  return chats >= 0 && fs.existsSync(marker) ? fs.readFileSync(marker, 'utf8').trim() : undefined;
}
