// Where the interpreters are on Windows, whose PATH leads first to programs that only bear their names.
import path from 'node:path';
import { foldersOnPath } from '../base/programs';

const { basename, dirname, join } = path.win32;

/** The Store's aliases. Its `python` may be real or a stub, and its `bash` is WSL's. */
const STORE_ALIASES = /\\Microsoft\\WindowsApps\\$/i;
/** Its `bash` is WSL's, which cannot open a path with a drive letter. */
const SYSTEM_FOLDER = /\\(System32|Sysnative|SysWOW64)\\$/i;

/** Candidates for `findProgram`, the best first. */
export function pythonsOnWindows(env: NodeJS.ProcessEnv): string[] {
  const folders = searchedFolders(env);
  const pythonIn = (folder: string): string => join(folder, 'python');
  return [
    ...folders.filter((folder) => !STORE_ALIASES.test(folder)).map(pythonIn),
    'py',
    ...folders.filter((folder) => STORE_ALIASES.test(folder)).map(pythonIn),
  ];
}

/** Candidates for `findProgram`, the best first. */
export function shellsOnWindows(env: NodeJS.ProcessEnv): string[] {
  const folders = searchedFolders(env).filter(
    (folder) => !STORE_ALIASES.test(folder) && !SYSTEM_FOLDER.test(folder),
  );
  // Git's installer puts only its cmd folder on the PATH, or nothing.
  const gitFolders = [
    ...folders.filter((folder) => basename(folder).toLowerCase() === 'cmd').map(dirname),
    ...[env.ProgramFiles, env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs')].flatMap((folder) =>
      folder ? [join(folder, 'Git')] : [],
    ),
  ];
  return [
    ...folders.map((folder) => join(folder, 'bash')),
    ...gitFolders.map((folder) => join(folder, 'bin', 'bash')),
    ...folders.map((folder) => join(folder, 'sh')),
  ];
}

/** The same JSON without two backslashes in a row, which Git's bash reads from its command line as one. */
export function jsonForGitBash(json: string): string {
  return json.replaceAll('\\\\', '\\u005c');
}

/** Each ends in one backslash. */
function searchedFolders(env: NodeJS.ProcessEnv): string[] {
  return foldersOnPath(env, path.win32).map((folder) => join(folder, '\\'));
}
