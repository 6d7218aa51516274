import * as l10n from '@vscode/l10n';
import { childPath } from '../../base/paths';
import { matcherOf } from '../../base/patterns';
import type { Workspace } from '../../base/workspace';
import { skillPlus } from '../example';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';

const config = { 'skilldesk.yaml': 'require:\n  files: [README.md]\n' };

export const requiredFile: Rule = {
  id: 'required-file',
  severity: 'error',
  summary: 'A skill lacks a file that the team requires.',
  explanation: `\`require.files\` in \`skilldesk.yaml\` lists paths from the skill's folder. \`*\` stands for any part of one name, as in
\`evals/*.json\`, and a path that ends in \`/\` must be a folder. Case counts, on every system.`,
  examples: [
    {
      bad: { ...config, ...skillPlus() },
      good: { ...config, ...skillPlus(), 'pack-list/README.md': '# Packing lists\n' },
    },
  ],
  check: ({ skill, registry, config }) =>
    config.require.files
      .filter((path) => skill.isLoose || !exists(registry.workspace, skill.folder, stepsOf(path)))
      .map((path) => ({
        ...firstLineOf(skill.source),
        message: l10n.t('This skill has no {0}, which skilldesk.yaml requires. Add it.', path),
      })),
};

/** The last step of a path that ends in a slash is empty. */
function stepsOf(path: string): string[] {
  return path.replace(/^\.?[/\\]/, '').split(/[/\\]/);
}

function exists(workspace: Workspace, path: string, [step, ...rest]: readonly string[]): boolean {
  if (!step) return step === undefined || workspace.kindOf(path) === 'folder';
  const pattern = matcherOf(`/${step}`);
  return workspace
    .list(path)
    .some(
      ({ name, isBroken }) =>
        !isBroken && pattern.ignores(name) && exists(workspace, childPath(path, name), rest),
    );
}
