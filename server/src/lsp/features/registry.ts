import { describeSkills } from '../../api/catalog';
import { uriOf, withUri } from '../convert';
import { listSkills, rescan } from '../protocol';
import { tally } from '../publisher';
import type { Feature } from '../session';

export const registry: Feature = {
  register(session) {
    session.answer(listSkills, () =>
      describeSkills(session.project).map(({ folder, ...skill }) => ({
        ...withUri(skill),
        folderUri: uriOf(folder),
        ...tally(session.publisher.findingsOf(skill.file)),
      })),
    );
    session.answer(rescan, async () => {
      session.files.rescan();
      await session.files.scanned;
      return null;
    });
  },
};
