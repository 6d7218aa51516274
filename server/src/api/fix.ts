import type { FileChange } from '../base/change';
import { disk } from '../base/disk';
import { BOM } from '../base/source';
import { WriteError, writeSafely } from '../base/write';
import { Checker } from '../rules/checker';
import { fixAllEdits, fixSkill } from '../rules/fix-all';
import { silencingFixes } from '../rules/silence';
import type { LiveProject } from './live-project';
import type { Project } from './project';
import type { Finding, Fix } from './types';

interface FixResult {
  readonly fixed: readonly string[];
  /** The files that could not be written, and are unchanged. */
  readonly failures: readonly { readonly file: string; readonly reason: string }[];
}

/** Applies the safe fixes. A file that cannot be written does not hold up the others. */
export function fixOnDisk({ registry, skills }: Project): FixResult {
  const checker = new Checker(registry);
  const files = skills.flatMap((skill) => fixSkill(checker, skill).map((file) => ({ ...file, skill })));
  const fixed: string[] = [];
  const failures: FixResult['failures'][number][] = [];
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
      failures.push({ file: source.path, reason: error.reason });
    }
  }
  return { fixed, failures };
}

/** Every safe fix in the finding's file, as one change; none if there is nothing to fix. */
export function fixFile({ checker }: LiveProject, { source }: Finding): FileChange[] {
  const edits = fixAllEdits(checker, source.path);
  return edits.length > 0 ? [{ kind: 'edit', source, edits }] : [];
}

export function waysToSilence({ registry }: Project, finding: Finding): readonly Fix[] {
  return silencingFixes(registry, finding);
}

/** No text edit can reach a byte order mark, so the saved file is replaced. */
export function removeBom(project: LiveProject, path: string): void {
  const skill = project.skillOf(path);
  const saved = skill && disk.read(path);
  if (!skill || !saved?.hasBom || saved.fault) return;
  writeSafely(path, saved.text, { within: [skill.boundary], replaces: BOM + saved.text });
}
