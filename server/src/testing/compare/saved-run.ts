import * as l10n from '@vscode/l10n';
import fs from 'node:fs/promises';
import type { TestCase } from '../../skill/tests/case';
import type { TestRun } from '../result';
import { parseRun } from '../saved';
import { UserError } from '../../base/faults';
import { nameOf, parentOf } from '../../base/paths';

/** Not through a `Workspace`: with its traces, a run may be far larger than any file of a skill. */
export async function readSavedRun(path: string): Promise<TestRun> {
  const bytes = await fs.readFile(path).catch(() => {
    throw new UserError(l10n.t('The saved run {0} could not be opened. Check the path.', path));
  });
  return parseRun(new TextDecoder().decode(bytes), parentOf(path), nameOf(path));
}

/** Against another project's run every case would be new, which must not pass for "nothing regressed". */
export function requireCommonCase({ results }: TestRun, cases: readonly TestCase[]): void {
  const ids = new Set(cases.map(({ id }) => id));
  if (results.some((result) => ids.has(result.case.id))) return;
  throw new UserError(
    l10n.t(
      "The saved run has none of today's cases, so there is nothing to compare. Choose a run of these skills.",
    ),
  );
}
