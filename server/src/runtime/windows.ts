// Where the interpreters are on Windows, whose PATH leads first to programs that only bear their names.
import { win32 } from 'node:path';
import { foldersOnPath } from '../base/programs';

/** The Store's aliases. Its `python` may be real or a stub, and its `bash` is WSL's. */
const STORE_ALIASES = /\\Microsoft\\WindowsApps\\$/i;
/** Its `bash` is WSL's, which cannot open a path with a drive letter. */
const SYSTEM_FOLDER = /\\(System32|Sysnative|SysWOW64)\\$/i;

/** Candidates for `findProgram`, the best first. */
export function pythonsOnWindows(env: NodeJS.ProcessEnv): string[] {
  const folders = searchedFolders(env);
  const pythonIn = (folder: string): string => win32.join(folder, 'python');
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
    ...folders
      .filter((folder) => win32.basename(folder).toLowerCase() === 'cmd')
      .map((folder) => win32.dirname(folder)),
    ...[env.ProgramFiles, env.LOCALAPPDATA && win32.join(env.LOCALAPPDATA, 'Programs')].flatMap((folder) =>
      folder ? [win32.join(folder, 'Git')] : [],
    ),
  ];
  return [
    ...folders.map((folder) => win32.join(folder, 'bash')),
    ...gitFolders.map((folder) => win32.join(folder, 'bin', 'bash')),
    ...folders.map((folder) => win32.join(folder, 'sh')),
  ];
}

/** The same JSON without two backslashes in a row, which Git's bash reads from its command line as one. */
export function jsonForGitBash(json: string): string {
  return json.replaceAll('\\\\', '\\u005c');
}

/** Each ends in one backslash. */
function searchedFolders(env: NodeJS.ProcessEnv): string[] {
  return foldersOnPath(env, win32).map((folder) => win32.join(folder, '\\'));
}
