import fs from 'node:fs';
import path from 'node:path';
import { typeOfEntry } from '../base/disk';

const LOG_FILE = /\.(?:jsonl|ndjson)(?:\.zst|\.\d+)?$/;

export interface AgentHomes {
  readonly home: string;
  /** `CLAUDE_CONFIG_DIR` and `CODEX_HOME`. */
  readonly claudeHome?: string;
  readonly codexHome?: string;
}

/** The folders in which the agents keep their logs. Some may not exist. */
export function logFolders({ home, claudeHome, codexHome }: AgentHomes): string[] {
  return [
    path.join(claudeHome || path.join(home, '.claude'), 'projects'),
    ...['sessions', 'archived_sessions'].map((name) =>
      path.join(codexHome || path.join(home, '.codex'), name),
    ),
    path.join(home, '.gemini', 'tmp'),
  ];
}

/** Links to folders are not followed. */
export function logsIn(folder: string, onError: (folder: string, error: unknown) => void): string[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const child = path.join(folder, entry.name);
      const type = typeOfEntry(folder, entry);
      if (type.isDirectory()) return logsIn(child, onError);
      return LOG_FILE.test(entry.name) && (type.isFile() || type.isSymbolicLink()) ? [child] : [];
    });
  } catch (error) {
    onError(folder, error);
    return [];
  }
}
