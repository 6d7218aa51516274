import * as l10n from '@vscode/l10n';
import { spellString } from '../../skill/data/spell';
import { lineEndOf, type SourceFile } from '../../workspace/source';
import { DESCRIPTION, NAME, SOUND_SKILL_TEXT } from '../example';
import type { Fix } from '../finding';
import { editFix, insertion } from '../fixes';
import { isForOwnAgentOnly, verdict } from '../harm';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';
import { linesIn } from '../syntax/trap';

const KEY = /^(name|description) *[:：]/;
const FALSE_FENCE = /^\s*([-–—−_+=*－]+|`{3}\w*)\s*$/;
const HEAD_LENGTH = 4000;

export const missingFrontmatter: Rule = {
  id: 'missing-frontmatter',
  severity: 'error',
  summary: '`SKILL.md` has no frontmatter that a host can find.',
  explanation: `A skill's name and description stand at the top of the file, between two lines of exactly three hyphens.
Without them most hosts drop the skill, and Claude Code lists it under the first line of its text. Beside a
\`manifest.json\`, \`SKILL.md\` may be plain documentation.`,
  examples: [
    {
      bad: { 'pack-list/SKILL.md': `${NAME}\n${DESCRIPTION}\n` },
      good: { 'pack-list/SKILL.md': SOUND_SKILL_TEXT },
    },
  ],
  *check(context) {
    const { markdown, manifest, source, folderName } = context.skill;
    if (!markdown || markdown.frontmatter || (manifest && isForOwnAgentOnly(context))) return;
    const hasKeys = /^(name|description) *[:：]/m.test(source.text.split('\n', 5).join('\n'));
    yield {
      ...firstLineOf(source),
      ...verdict(context, ['no-frontmatter', 'script-frontmatter', 'no-description', 'no-name'], {
        wrong: hasKeys
          ? l10n.t('The first line is not exactly ---, so these keys are not frontmatter.')
          : l10n.t('The file has no frontmatter.'),
        harmless: l10n.t('The standard requires it.'),
        remedy: l10n.t('Start the file with a name and a description between two --- lines.'),
      }),
      fixes: () => (hasKeys ? fenceFixes(source) : [scaffoldFix(source, folderName)]),
    };
  },
};

function scaffoldFix(source: SourceFile, name: string): Fix {
  const lines = ['---', `name: ${spellString(name)}`, 'description: ', '---', '', ''];
  return editFix(l10n.t('Add frontmatter'), 'unsafe', source, insertion(0, lines.join(lineEndOf(source))));
}

/** For keys with no fences, or with look-alikes such as dashes that an editor has joined. */
function fenceFixes(source: SourceFile): Fix[] {
  const lines = linesIn(source.text, { start: 0, end: Math.min(source.text.length, HEAD_LENGTH) });
  const first = lines.findIndex(({ text }) => KEY.test(text));
  const [opening, lineEnd] = [lines[0], lineEndOf(source)];
  const after = lines.slice(first).find(({ text }) => FALSE_FENCE.test(text) || text.trim() === '');
  if (!opening || !after || first > 1 || (first === 1 && !FALSE_FENCE.test(opening.text))) return [];
  const edits = [
    first === 0 ? insertion(0, `---${lineEnd}`) : { span: opening, text: '---' },
    after.text.trim() ? { span: after, text: '---' } : insertion(after.start, `---${lineEnd}`),
  ];
  return [editFix(l10n.t('Put --- lines around the keys'), 'unsafe', source, ...edits)];
}
