import { folderCatalog, labelHosts } from '../../api/catalog';
import { mapFile } from '../../base/paths';
import { pathOf, uriOf, withUri } from '../convert';
import { showCatalog } from '../protocol';
import type { Session } from '../session';

export function registerCatalog(session: Session): void {
  session.answer(showCatalog, ({ folderUri, nearUri, ...choice }) => {
    const places = { folder: folderUri && pathOf(folderUri), near: nearUri && pathOf(nearUri) };
    const found = folderCatalog(session.project, { ...choice, ...places });
    if (!found) return null;
    const { folder, folders, skills, dropped, ...view } = found;
    return {
      ...view,
      skills: mapFile(skills, uriOf),
      dropped: mapFile(dropped, uriOf),
      folderUri: uriOf(folder),
      folders: folders.map(withUri),
      hosts: labelHosts(),
    };
  });
}
