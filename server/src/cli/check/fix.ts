import writeFileAtomic from 'write-file-atomic';
import { Checker } from '../../rules/checker';
import { fixSkill } from '../../rules/fix-all';
import { messageOf, UserError } from '../../workspace/faults';
import { BOM } from '../../workspace/source';
import { displayPath, type Selection } from '../selection';

/** Applies the safe fixes, and returns the files that changed. */
export function fixOnDisk({ registry, skills }: Selection): string[] {
  const checker = new Checker(registry);
  const files = skills.flatMap((skill) => fixSkill(checker, skill));
  for (const { source, text, removesBom } of files) {
    try {
      writeFileAtomic.sync(source.path, source.hasBom && !removesBom ? BOM + text : text);
    } catch (error) {
      throw new UserError(
        `Could not write ${displayPath(source.path)}, so it is unchanged: ${messageOf(error)}`,
      );
    }
  }
  return files.map(({ source }) => source.path);
}
