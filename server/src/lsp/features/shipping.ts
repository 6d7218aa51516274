import { inspect } from '../../api/inspect';
import { inspectionText } from '../../api/inspection-text';
import { pack } from '../../api/pack';
import { isInside } from '../../base/paths';
import { pathOf } from '../convert';
import { inspectPath, packSkill } from '../protocol';
import type { Session } from '../session';

export function registerShipping(session: Session): void {
  session.answer(inspectPath, async ({ uri }) => inspectionText(await inspect(pathOf(uri))));
  session.answer(packSkill, ({ folderUri, zipUri }) => {
    const folder = pathOf(folderUri);
    const cwd = session.project.paths.find((path) => isInside(path, folder)) ?? folder;
    return pack(folder, { cwd, output: zipUri && pathOf(zipUri), isDryRun: !zipUri });
  });
}
