import { leftOutOf } from '../api/left-out';
import type { Project } from '../api/project';
import { displayPath } from './selection';
import { printable, printError } from './terminal';

/** One line that accounts for the files, or none if there are none. */
export function leftOutLines(files: readonly string[]): string[] {
  const [first] = files;
  if (first === undefined) return [];
  const what =
    files.length === 1
      ? 'fixture, template, example or archived copy:'
      : 'fixtures, templates, examples or archived copies, such as';
  return [
    `Left out ${files.length} ${what} ${printable(displayPath(first))}. To include one, name its path, or list it under "include" in skilldesk.yaml.`,
  ];
}

export function noteLeftOut(project: Project): void {
  leftOutLines(leftOutOf(project)).forEach(printError);
}
