import fs from 'node:fs';
import path from 'node:path';
import { isJsonObject } from '../formats/node';
import { loadProgress, saveProgress, type Progress } from './progress';
import { forEachLine } from './lines';
import { claudeCode } from './readers/claude-code';
import { codex } from './readers/codex';
import { geminiCli } from './readers/gemini-cli';
import { trace } from './readers/trace';

// Claude Code's records are the least distinctive.
const READERS = [trace, codex, geminiCli, claudeCode];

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
  let unended: string | undefined = '';
  await forEachLine(file, start, ({ text, bytes, isEnded }) => {
    if (!isEnded) return void (unended = text);
    readLine(text, progress);
    progress.offset += bytes;
  });
  if (cacheFolder && progress.offset > start) saveProgress(cacheFolder, file, progress);
  readLine(unended, progress);
  return { ...progress, bytesRead: progress.offset - start + Buffer.byteLength(unended ?? '') };
}

function readLine(line: string | undefined, progress: Progress): void {
  // This also takes off a byte order mark.
  const text = line?.trim();
  if (text === '') return;
  progress.lines++;
  let record: unknown;
  try {
    record = JSON.parse(text ?? '');
  } catch {
    progress.unreadableLines++;
    return;
  }
  const fields = isJsonObject(record) ? record : {};
  const reader = READERS.find((each) => each.recognises(fields));
  if (!reader) return void progress.unknownRecords++;
  const { context, events } = progress;
  for (const event of reader.eventsIn(fields, context))
    events.push({ ...event, host: reader.host, folder: context.folder, folderHash: context.folderHash });
}

/** Gemini CLI names the project in a file beside `chats`. */
function geminiProjectOf(file: string): string | undefined {
  const chats = file.lastIndexOf(`${path.sep}chats${path.sep}`);
  const marker = path.join(file.slice(0, chats), '.project_root');
  return chats >= 0 && fs.existsSync(marker) ? fs.readFileSync(marker, 'utf8').trim() : undefined;
}
