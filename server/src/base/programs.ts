import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const IS_WINDOWS = process.platform === 'win32';
const WINDOWS_ENDINGS = ['.exe', '.cmd', '.bat'];

/** The file that a command name or an absolute path stands for. The current folder is never searched. */
export function findProgram(command: string): string | undefined {
  const lacksEnding = IS_WINDOWS && !WINDOWS_ENDINGS.includes(path.extname(command).toLowerCase());
  const endings = lacksEnding ? WINDOWS_ENDINGS : [''];
  return (path.isAbsolute(command) ? [command] : foldersOnPath().map((folder) => path.join(folder, command)))
    .flatMap((file) => endings.map((ending) => file + ending))
    .find(isExecutable);
}

/** Only the absolute ones. Windows allows quotes around each. */
export function foldersOnPath(env = process.env, platform: path.PlatformPath = path): string[] {
  return (env.PATH ?? '')
    .split(platform.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => platform.isAbsolute(folder));
}

function isExecutable(file: string): boolean {
  try {
    // Most candidates do not exist, and throwing for each would be slow.
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) return false;
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Except on Windows, the process must lead a group of its own: start it `detached`. */
export function endProcessTree(pid: number): void {
  try {
    if (!IS_WINDOWS) process.kill(-pid, 'SIGKILL');
    else {
      const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
      const { status } = spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
      // Where taskkill fails, at least the process itself must end, or its caller would wait for ever.
      if (status !== 0) process.kill(pid, 'SIGKILL');
    }
  } catch {
    // It has ended already.
  }
}
