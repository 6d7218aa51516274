// What `draft` and `improve` share: finding the skill, and a change that is written only on request.
import { changedFiles, diffOf, writeFiles } from '../../api/changes';
import { isSkillPath } from '../../api/named-skill';
import type { Project } from '../../api/project';
import type { Skill } from '../../api/types';
import type { FileChange } from '../../base/change';
import { escapeText } from '../escape';
import { displayPath, select } from '../selection';
import { paint, print, printable } from '../terminal';

export interface Proposal {
  readonly diff: string;
  readonly files: readonly string[];
  readonly written: boolean;
}

/** A skill that is given by its path brings its siblings along, as in the other commands. */
export function selectAround(skills: readonly string[], paths: readonly string[]): Project {
  const needsCurrentFolder = paths.length === 0 && !skills.every(isSkillPath);
  return select([...skills.filter(isSkillPath), ...paths, ...(needsCurrentFolder ? ['.'] : [])]);
}

/**
 * Writes the changes if asked to, and prints `report`. That is printed when writing fails too,
 * since it has cost model requests.
 */
export function propose(
  changes: readonly FileChange[],
  skills: readonly Skill[],
  shouldWrite: boolean | undefined,
  report: (proposal: Proposal) => string,
): void {
  const files = changedFiles(changes);
  let written = false;
  try {
    if (!shouldWrite || files.length === 0) return;
    writeFiles(
      files,
      skills.map(({ boundary }) => boundary),
    );
    written = true;
  } finally {
    print(
      report({
        diff: diffOf(files, displayPath),
        files: files.map(({ path }) => displayPath(path)),
        written,
      }),
    );
  }
}

/** The diff, then the lines about it, then what became of it. */
export function proposalText(
  { diff, files, written }: Proposal,
  lines: readonly string[],
  shouldWrite: boolean | undefined,
): string {
  const outcome = written
    ? `Wrote ${files.join(' and ')}.`
    : shouldWrite
      ? 'This diff could not be written. Apply it yourself, as running the command again asks the model anew.'
      : 'Nothing was written. Apply this diff, or add --write, which asks the model again.';
  return [
    ...(diff ? diff.split(/\r?\n/).map(paintDiffLine) : []),
    ...[...lines, ...(diff ? [outcome] : [])].map(printable),
  ].join('\n');
}

function paintDiffLine(line: string): string {
  const text = escapeText(line);
  return line.startsWith('+') ? paint('green', text) : line.startsWith('-') ? paint('red', text) : text;
}
