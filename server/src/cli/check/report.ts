import type { CheckResult, Diagnostic } from '../../api/check';
import { disk } from '../../base/disk';
import { childPath, isInside, relativePath, selfAndParents, toCorePath } from '../../base/paths';
import { positionAt, type Location } from '../../base/source';
import { displayPath } from '../selection';
import { counted } from '../terminal';

/** What every output format is made from. */
export interface CheckReport extends CheckResult {
  /** Undefined without `--fix`. */
  readonly fixedFiles: readonly string[] | undefined;
  readonly onlyNew?: boolean;
}

/** Lines and columns start at 1; columns count UTF-16 units, and the end is exclusive. */
export interface FileRange {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function rangeOf({ source, span }: Location): FileRange {
  const [start, end] = [positionAt(source, span.start), positionAt(source, span.end)];
  return {
    file: displayPath(source.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

/**
 * GitHub looks a path up from the top of the repository, wherever the step ran. The current folder's repository
 * comes first, since a file's nearest one may be a submodule.
 */
export function repositoryPathOf({ source: { path } }: Location): string {
  const top = [toCorePath('.'), path]
    .map(repositoryAround)
    .find((folder) => folder && isInside(folder, path));
  return top ? relativePath(top, path) : displayPath(path);
}

function repositoryAround(path: string): string | undefined {
  return [...selfAndParents(path)].find((folder) => disk.kindOf(childPath(folder, '.git')));
}

export function countOf({ findings }: CheckResult, level: Diagnostic['severity']): number {
  return findings.filter(({ severity }) => severity === level).length;
}

export function summaryLine(report: CheckReport): string {
  const { skills, mirrors, findings, onlyNew } = report;
  if (skills === 0 && findings.length === 0)
    return 'No skills found. A skill is a folder with a SKILL.md or a manifest.json.';
  const counts = `${counted(countOf(report, 'error'), 'error')}, ${counted(countOf(report, 'warning'), 'warning')}, ${countOf(report, 'info')} info`;
  const checked = counted(skills, 'skill') + (mirrors > 0 ? ` and ${counted(mirrors, 'mirror')}` : '');
  return `Checked ${checked}${onlyNew ? ' for new findings' : ''}: ${findings.length > 0 ? counts : 'no problems'}.`;
}
