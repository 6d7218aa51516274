import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { messageOf, UserError } from '../base/faults';
import { isInside, toCorePath } from '../base/paths';
import type { LogEvent } from './events';
import { logFolders, logsIn, type AgentHomes } from './find';
import { readLog } from './read';

export interface LogSources extends AgentHomes {
  /** Absolute files and folders to read instead of the agents' own. */
  readonly logs?: readonly string[];
  readonly cacheFolder?: string;
}

/** How much was read, and how much could not be. */
export interface Coverage {
  files: number;
  lines: number;
  bytesRead: number;
  /** Not JSON, or too long. */
  unreadableLines: number;
  /** JSON of no known format. */
  unknownRecords: number;
  /** Logs that were left out, as they belong to other projects. */
  otherProjects: number;
  readonly unreadableFiles: { readonly file: string; readonly reason: string }[];
}

/** Keeps what happened inside `folders`, or everything without them. A file that is named counts whole. */
export async function collectLogs(
  sources: LogSources,
  folders?: readonly string[],
): Promise<{ logs: LogEvent[][]; coverage: Coverage }> {
  const coverage: Coverage = {
    ...{ files: 0, lines: 0, bytesRead: 0, unreadableLines: 0, unknownRecords: 0, otherProjects: 0 },
    unreadableFiles: [],
  };
  const onError = (file: string, error: unknown): void =>
    void coverage.unreadableFiles.push({ file, reason: messageOf(error) });
  const places = sources.logs ?? logFolders(sources).filter((folder) => fs.existsSync(folder));
  const files = places.flatMap((place) => {
    if (!fs.existsSync(place))
      throw new UserError(l10n.t('There is no log file or folder "{0}". Check the path.', place));
    return fs.statSync(place).isDirectory() ? logsIn(place, onError).sort() : [place];
  });
  const isOurs = folders && happenedIn(folders, sources.logs !== undefined);
  const logs: LogEvent[][] = [];
  for (const file of new Set(files)) {
    const log = await readLog(file, sources.cacheFolder).catch((error: unknown) => onError(file, error));
    if (!log) continue;
    const events = isOurs && !places.includes(file) ? log.events.filter(isOurs) : log.events;
    logs.push(events);
    coverage.files++;
    if (events.length === 0 && log.events.length > 0) coverage.otherProjects++;
    for (const key of ['lines', 'bytesRead', 'unreadableLines', 'unknownRecords'] as const)
      coverage[key] += log[key];
  }
  return { logs, coverage };
}

/** A record that names no folder, such as a trace's, counts only in logs that the user chose. */
function happenedIn(folders: readonly string[], isChosen: boolean): (event: LogEvent) => boolean {
  const hashes = new Set(folders.map((folder) => hash('sha256', path.resolve(folder))));
  return ({ folder, folderHash }) => {
    if (folder) return folders.some((own) => isInside(own, toCorePath(folder)));
    return folderHash ? hashes.has(folderHash) : isChosen;
  };
}
