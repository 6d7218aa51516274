import { describeSkills } from '../../api/catalog';
import { uriOf, withUri } from '../convert';
import { listSkills, rescan } from '../protocol';
import { tally } from '../publisher';
import type { Session } from '../session';

export function registerRegistry(session: Session): void {
  session.answer(listSkills, () =>
    describeSkills(session.project).map(({ folder, ...skill }) => ({
      ...withUri(skill),
      folderUri: uriOf(folder),
      ...tally(session.publisher.findingsOf(skill.file)),
    })),
  );
  session.answer(rescan, () => {
    session.files.rescan();
    return session.files.scanned;
  });
}
