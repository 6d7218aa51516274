import * as l10n from '@vscode/l10n';
import { SKILL_FILE } from '../../skill/read';
import { joinPath, nameOf, relativePath } from '../../base/paths';
import { VALID_SKILL_TEXT, skillPlus } from '../example';
import { unsafeFix } from '../fixes';
import { consequenceOf, verdict } from '../consequence';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';

export const fileName: Rule = {
  id: 'file-name',
  severity: 'error',
  summary: 'A skill is not a `SKILL.md` in a folder of its own.',
  explanation: `Hosts look for a file named exactly \`SKILL.md\`. \`skill.md\` may work on your Mac or Windows machine and
vanish on Linux, and a loose \`name.md\` in a skills folder is never read. The quick fix moves the file; \`--fix\` moves
nothing.`,
  examples: [
    { bad: { 'pack-list/skill.md': VALID_SKILL_TEXT }, good: skillPlus() },
    {
      bad: { '.claude/skills/pack-list.md': VALID_SKILL_TEXT },
      good: { '.claude/skills/pack-list/SKILL.md': VALID_SKILL_TEXT },
    },
  ],
  *check(context) {
    const { skill, registry } = context;
    if (!skill.markdown && consequenceOf(context, ['no-skill-file'])) {
      const wording = {
        wrong: l10n.t('This folder has no SKILL.md.'),
        remedy: l10n.t('Add one beside the manifest.'),
      };
      yield { ...firstLineOf(skill.source), ...verdict(context, ['no-skill-file'], wording) };
    }
    if (!skill.markdown || nameOf(skill.file) === SKILL_FILE) return;
    const to = joinPath(skill.folder, skill.isLoose ? skill.folderName : '', SKILL_FILE);
    const shown = relativePath(skill.folder, to);
    const title = l10n.t('Move to {0}', shown);
    yield {
      ...firstLineOf(skill.source),
      ...verdict(context, ['file-name', 'loose-file'], {
        wrong: skill.isLoose
          ? l10n.t('This is a loose file, not a SKILL.md in a folder of its own.')
          : l10n.t('The file is named {0}, not SKILL.md.', nameOf(skill.file)),
        harmless: l10n.t('An agent that looks for SKILL.md misses it.'),
        remedy: l10n.t('Move it to {0}.', shown),
      }),
      fixes: () =>
        skill.isLoose && registry.workspace.kindOf(to)
          ? []
          : [unsafeFix(title, { kind: 'move', from: skill.file, to })],
    };
  },
};
