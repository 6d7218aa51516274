import { Checker } from '../../rules/checker';
import { fixSkill } from '../../rules/fix-all';
import { BOM } from '../../base/source';
import { WriteError, writeSafely } from '../../base/write';
import { displayPath, type Selection } from '../selection';

export interface FixResult {
  readonly fixed: readonly string[];
  /** A message for each file that could not be written. */
  readonly failures: readonly string[];
}

/** Applies the safe fixes. A file that cannot be written does not hold up the others. */
export function fixOnDisk({ registry, skills }: Selection): FixResult {
  const checker = new Checker(registry);
  const files = skills.flatMap((skill) => fixSkill(checker, skill).map((file) => ({ ...file, skill })));
  const [fixed, failures]: [string[], string[]] = [[], []];
  const seen = new Set<string>();
  for (const { source, text, removesBom, skill } of files) {
    // Skills may share a file, by its path or through a link.
    if (seen.size === seen.add(registry.workspace.realPath(source.path)).size) continue;
    const bom = source.hasBom ? BOM : '';
    try {
      writeSafely(source.path, removesBom ? text : bom + text, {
        within: [skill.boundary],
        replaces: bom + source.text,
      });
      fixed.push(source.path);
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      failures.push(`Could not write ${displayPath(source.path)}, so it is unchanged. ${error.reason}`);
    }
  }
  return { fixed, failures };
}
