import { openProject, type Project, type ProjectOptions } from '../api/project';
import { derived } from '../base/derived';
import { relativePath, toCorePath } from '../base/paths';

/** The project that the paths on a command line stand for. */
export function select(paths: readonly string[], options?: Omit<ProjectOptions, 'cwd'>): Project {
  return openProject(paths, { ...options, cwd: process.cwd() });
}

/** As the command line prints it: relative to the current folder. */
export function displayPath(path: string): string {
  return relativePath(corePathOf(process.cwd()), path) || '.';
}

const corePathOf = derived((folder: string) => toCorePath(folder));
