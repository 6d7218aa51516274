import * as l10n from '@vscode/l10n';
import { spellString } from '../../formats/spell';
import { lineEndOf, insertion, type SourceFile } from '../../base/source';
import { DESCRIPTION, NAME, skillPlus } from '../example';
import type { Fix } from '../finding';
import { editFix } from '../fixes';
import { isForOwnAgentOnly, verdict } from '../consequence';
import { firstLineOf } from '../places';
import type { Problem, Rule } from '../rule';
import { linesIn } from '../syntax/mistake';
import { codeOf } from '../../skill/contents/invisible';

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
  examples: [{ bad: { 'pack-list/SKILL.md': `${NAME}\n${DESCRIPTION}\n` }, good: skillPlus() }],
  *check(context) {
    const { markdown, manifest, source, folderName } = context.skill;
    if (!markdown || markdown.frontmatter || (manifest && isForOwnAgentOnly(context))) return;
    const { wrong, remedy, fixes } = diagnose(source, folderName);
    yield {
      ...firstLineOf(source),
      ...verdict(context, ['no-frontmatter', 'script-frontmatter', 'no-description', 'no-name'], {
        wrong,
        harmless: l10n.t('The standard requires it.'),
        remedy: remedy ?? l10n.t('Start the file with a name and a description between two --- lines.'),
      }),
      fixes,
    };
  },
};

interface Diagnosis extends Pick<Problem, 'fixes'> {
  readonly wrong: string;
  readonly remedy?: string;
}

/** Why text that looks like frontmatter is not read as such. */
function diagnose(source: SourceFile, name: string): Diagnosis {
  const head = source.text.slice(0, HEAD_LENGTH);
  const hidden = /^\p{Cf}+(?=---)/u.exec(head)?.[0];
  if (hidden) {
    const edit = { span: { start: 0, end: hidden.length }, text: '' };
    return {
      wrong: l10n.t('An invisible character ({0}) stands before the first ---.', codeOf(hidden)),
      remedy: l10n.t('Remove it.'),
      fixes: () => [editFix(l10n.t('Remove the character'), 'safe', source, edit)],
    };
  }
  if (/^---\r(?!\n)/.test(head)) {
    return {
      wrong: l10n.t('Lines end in a carriage return alone, so the file reads as one line.'),
      remedy: l10n.t('Save it with LF or CRLF line ends.'),
    };
  }
  if (/^(\+\+\+|--- *(js|javascript|json|toml|coffee))\s/i.test(head))
    return { wrong: l10n.t('This frontmatter is not YAML.') };
  if (/\n---[ \t]*\r?\n(name|description):/.test(head) && !KEY.test(head)) {
    return {
      wrong: l10n.t('The frontmatter does not start at the very top of the file.'),
      remedy: l10n.t('Make --- the first line.'),
    };
  }
  return head.split('\n', 5).some((line) => KEY.test(line))
    ? {
        wrong: l10n.t('The first line is not exactly ---, so these keys are not frontmatter.'),
        fixes: () => fenceFixes(source),
      }
    : { wrong: l10n.t('The file has no frontmatter.'), fixes: () => [scaffoldFix(source, name)] };
}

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
