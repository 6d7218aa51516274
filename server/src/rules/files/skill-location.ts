import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../../hosts/folders';
import { describeCause, type NotFoundCause } from '../../hosts/load-status';
import { childPath, joinPath, parentOf, relativePath } from '../../base/paths';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Fix } from '../finding';
import { unsafeFix } from '../fixes';
import { consequenceOf, loadProblemsOf, sentences } from '../consequence';
import { firstLineOf } from '../places';
import type { Context, Problem, Rule } from '../rule';

const CAUSES: readonly NotFoundCause[] = [
  'too-deep',
  'too-shallow',
  'hidden-folder',
  'reserved-folder',
  'linked-file',
];
const MISSPELT_HOST_FOLDER = /^(.*\/\.\w+)(\/skills?)?$/i;

export const skillLocation: Rule = {
  id: 'skill-location',
  severity: 'error',
  summary: 'A skill lies where a host does not look.',
  explanation: `Claude Code, Gemini CLI and Copilot look only directly inside their skills folder, so a skill sorted into a
category folder is never found. The same goes for a misspelt folder such as \`.claude/skill\`. A \`SKILL.md\` inside
another skill, or in a hidden folder, is often put away on purpose, and gets only info.`,
  examples: [
    {
      bad: skillWith([NAME, DESCRIPTION], '', '.claude/skills/travel/pack-list'),
      good: skillWith([NAME, DESCRIPTION], '', '.claude/skills/pack-list'),
    },
  ],
  *check(context) {
    const { skill, registry } = context;
    const home = hostFolderOf(skill.folder);
    const problems = loadProblemsOf(context);
    const cause = CAUSES.find((each) => problems.some((problem) => problem.cause === each));
    if (cause) {
      const isPutAway =
        cause === 'hidden-folder' || (cause === 'too-deep' && registry.ownerOf(parentOf(skill.folder)));
      yield {
        ...firstLineOf(skill.source),
        severity: isPutAway ? 'info' : 'error',
        message: sentences(
          l10n.t('This skill cannot be found: {0}.', describeCause(cause)),
          consequenceOf(context, [cause]),
          remedyFor(cause),
        ),
        fixes: () => (home && cause === 'too-deep' ? moveFixes(context, home.path) : []),
      };
    } else if (!home) yield* misspeltHostFolder(context);
  },
};

function remedyFor(cause: NotFoundCause): string {
  if (cause === 'reserved-folder') return l10n.t('Rename the skill and its folder.');
  if (cause === 'linked-file') return l10n.t('Link the whole folder instead of the file.');
  return l10n.t('Give it a folder of its own directly inside the skills folder.');
}

function* misspeltHostFolder(context: Context): Generator<Problem> {
  const { skill, registry } = context;
  const [written, owner] = MISSPELT_HOST_FOLDER.exec(parentOf(skill.folder)) ?? [];
  const meant = owner === undefined ? undefined : hostFolderOf(childPath(owner, 'skills'));
  if (!written || !meant || registry.foldersOf(skill).length > 1) return;
  yield {
    ...firstLineOf(skill.source),
    severity: 'warning',
    message: l10n.t(
      'No host reads skills from {0}, so this one is never found. Move it to {1}.',
      relativePath(meant.base, written),
      meant.name,
    ),
    fixes: () => moveFixes(context, meant.path),
  };
}

function moveFixes({ skill, registry }: Context, skillsFolder: string): Fix[] {
  const to = joinPath(skillsFolder, skill.folderName);
  const title = l10n.t('Move to {0}', relativePath(skill.boundary, to));
  return registry.workspace.kindOf(to) ? [] : [unsafeFix(title, { kind: 'move', from: skill.folder, to })];
}
