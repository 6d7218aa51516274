import os from 'node:os';
import path from 'node:path';
import { cacheFolder } from './cache';

/** Where this process finds the agents' logs, and keeps what it has read of them. */
export function logPlaces(): { home: string; claudeHome?: string; codexHome?: string; cacheFolder: string } {
  return {
    home: os.homedir(),
    claudeHome: process.env.CLAUDE_CONFIG_DIR,
    codexHome: process.env.CODEX_HOME,
    cacheFolder: path.join(cacheFolder(), 'usage'),
  };
}
