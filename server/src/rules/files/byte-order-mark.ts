import * as l10n from '@vscode/l10n';
import { includesKind } from '../../hosts/profiles';
import { BOM } from '../../base/source';
import { VALID_SKILL_TEXT, skillPlus } from '../example';
import { isForOwnAgentOnly, verdict } from '../consequence';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  severity: 'error',
  summary: '`SKILL.md` starts with a byte order mark.',
  explanation: `Some Windows editors put an invisible mark before the first \`---\`. Codex then sees no frontmatter and
drops the skill, and the standard's validator rejects it. Where no target host minds, the finding is info.`,
  examples: [{ bad: { 'pack-list/SKILL.md': BOM + VALID_SKILL_TEXT }, good: skillPlus() }],
  *check(context) {
    const source = context.skill.markdown?.source;
    if (!source?.hasBom || isForOwnAgentOnly(context)) return;
    yield {
      ...firstLineOf(source),
      ...verdict(context, ['byte-order-mark'], {
        wrong: l10n.t('The file starts with a byte order mark.'),
        harmless: l10n.t("The standard's validator rejects it."),
        remedy: l10n.t('Save it as UTF-8 without BOM.'),
        otherwise: includesKind(context.hosts, 'standard') ? 'warning' : 'info',
      }),
      fixes: () => [
        {
          title: l10n.t('Remove the byte order mark'),
          isSafe: true,
          changes: [{ kind: 'remove-bom', source }],
        },
      ],
    };
  },
};
