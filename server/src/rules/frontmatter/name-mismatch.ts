import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../../hosts/folders';
import { loadAs } from '../../hosts/load';
import { hasShares } from '../../project/shares';
import { mentionIn } from '../../skill/fields';
import { setField } from '../../skill/set-field';
import { nameOf, parentOf } from '../../base/paths';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { unsafeFix } from '../fixes';
import { isForOwnAgentOnly, labelsOf, sentences } from '../consequence';
import type { Rule } from '../rule';
import { isStandardName, renameFolder } from './name-format';

export const nameMismatch: Rule = {
  id: 'name-mismatch',
  severity: 'warning',
  summary: "A skill's name differs from its folder's.",
  explanation: `The standard requires the two to be equal. Some hosts call the skill by its folder and others by its
\`name\`, so a command or a reference that works in one fails in another. A skill that is a whole repository gets only
info, as its folder is named by whoever installs it. So does a name that puts its category first, such as
\`cloud-setup\` in \`cloud/setup\`.`,
  examples: [{ bad: skillWith(['name: packing', DESCRIPTION]), good: skillWith([NAME, DESCRIPTION]) }],
  *check(context) {
    const { skill, registry, hosts } = context;
    const name = mentionIn(skill.fields.get('name'));
    if (!name || skill.isLoose || isForOwnAgentOnly(context) || hasShares(registry, skill)) return;
    const isNamed = (folder: string): boolean =>
      nameOf(folder).normalize('NFKC') === name.text.normalize('NFKC');
    // A malformed name, and a file with no folder of its own, are reported by other rules.
    if (registry.foldersOf(skill).some(isNamed) || !isStandardName(name.text)) return;
    if (hostFolderOf(skill.folder)?.path === skill.folder) return;
    const byFolder = hosts.filter((host) => {
      const loading = loadAs(skill, host);
      return 'name' in loading && loading.name === skill.folderName;
    });
    const parent = parentOf(skill.folder);
    const hasCategory = [parent, parentOf(parent)].some(
      (above) => name.text === `${nameOf(above)}-${skill.folderName}`,
    );
    yield {
      ...name,
      severity: skill.folder === skill.boundary || hasCategory ? 'info' : 'warning',
      message: sentences(
        l10n.t('The name differs from the folder "{0}", which breaks the standard.', skill.folderName),
        byFolder.length > 0 && l10n.t("In {0}, the skill goes by the folder's name.", labelsOf(byFolder)),
        l10n.t('Change one of them.'),
      ),
      fixes() {
        const move = renameFolder(registry.workspace, skill, name.text);
        return [
          unsafeFix(l10n.t('Name it "{0}"', skill.folderName), setField(skill, 'name', skill.folderName)),
          ...(move ? [unsafeFix(l10n.t('Rename the folder to "{0}"', name.text), move)] : []),
        ];
      },
      isBuiltIntoVsCode: true,
    };
  },
};
