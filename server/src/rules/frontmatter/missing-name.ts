import * as l10n from '@vscode/l10n';
import { setField } from '../../skill/set-field';
import type { Skill } from '../../skill/skill';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Fix } from '../finding';
import { isForOwnAgentOnly, verdict } from '../consequence';
import { valuePlace } from '../places';
import type { Rule } from '../rule';
import { isMissing } from './keys';

export const missingName: Rule = {
  id: 'missing-name',
  severity: 'error',
  summary: 'A skill has no name.',
  explanation: `Claude Code and Codex fall back on the folder's name, but Gemini CLI and OpenCode drop the skill, and the
standard requires the key. The safe fix adds the folder's name.`,
  examples: [{ bad: skillWith([DESCRIPTION]), good: skillWith([DESCRIPTION, NAME]) }],
  *check(context) {
    const { skill } = context;
    if (!isMissing(context, 'name')) return;
    const canAdd = !skill.manifest && skill.markdown?.frontmatter?.faults.length === 0;
    yield {
      ...valuePlace(skill, 'name'),
      ...verdict(context, ['no-name', 'name-not-text'], {
        wrong: l10n.t('This skill has no name.'),
        harmless: isForOwnAgentOnly(context)
          ? l10n.t("Only its folder's name identifies it.")
          : l10n.t('The standard requires one.'),
        remedy: l10n.t('Add "name: {0}".', skill.folderName),
      }),
      fixes: () => (canAdd ? [nameFix(skill)] : []),
      isBuiltIntoVsCode: true,
    };
  },
};

function nameFix(skill: Skill): Fix {
  const change = setField(skill, 'name', skill.folderName);
  const edits = change.kind === 'edit' ? change.edits : [];
  return {
    title: l10n.t('Name it "{0}"', skill.folderName),
    isSafe: true,
    changes: [change],
    intent: { values: edits.map(({ span }) => ({ span, reads: skill.folderName })) },
  };
}
