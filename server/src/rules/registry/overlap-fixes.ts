import * as l10n from '@vscode/l10n';
import type { Registry } from '../../project/registry';
import { appendItems } from '../../formats/edit';
import { setFieldEverywhere } from '../../skill/set-field';
import { locateField, type Skill } from '../../skill/skill';
import type { Fix, FollowUp } from '../finding';
import { configFixes } from '../fixes';

/** Where the author finishes a boundary sentence. */
export const BLANK = '___';

const MAX_RIVALS = 3;

/** `rivals` come nearest first, and `request` fits the skill and the nearest. */
export function overlapFixes(
  registry: Registry,
  skill: Skill,
  rivals: readonly Skill[],
  request: string,
): Fix[] {
  const distinct = rivals.filter((rival, at) => rivals.findIndex(({ name }) => name === rival.name) === at);
  const simulate = request ? l10n.t('Simulate routing for "{0}"', request) : l10n.t('Simulate routing');
  return distinct.slice(0, MAX_RIVALS).flatMap((rival, position) => {
    const paths = [pathOf(skill), pathOf(rival)] as const;
    return [
      action(l10n.t('Open side by side with "{0}"', rival.name), { kind: 'compare', paths }),
      ...(position > 0 ? [] : [action(simulate, { kind: 'route', request })]),
      // Naming the rival does not help when both have the same name.
      ...(rival.name === skill.name ? [] : [boundary(skill, rival)]),
      action(
        l10n.t('Rewrite this description and that of "{0}" with a model, to tell them apart', rival.name),
        {
          kind: 'sharpen',
          paths,
        },
      ),
      ...acceptance(registry, skill, rival),
    ];
  });
}

function action(title: string, followUp: FollowUp): Fix {
  return { title, isSafe: false, changes: [], followUp };
}

/** Written in the description's language, which need not be the editor's. */
function boundary(skill: Skill, rival: Skill): Fix {
  const { description } = skill;
  const text = /\p{sc=Han}{2}\P{L}*$/u.test(description.slice(-200))
    ? `${description.replace(/(?<![。！？.])$/, '。')}不适用于 ${BLANK}（请用 ${rival.name}）。`
    : `${description.replace(/(?<![.!?]["'”)]?|^)$/, '.')} Not for ${BLANK} (use ${rival.name}).`;
  return {
    title: l10n.t('Add a sentence that says which requests belong to "{0}"', rival.name),
    isSafe: false,
    followUp: { kind: 'select', path: pathOf(skill), text: BLANK },
    changes: setFieldEverywhere(skill, 'description', text.trim()),
  };
}

function acceptance(registry: Registry, skill: Skill, rival: Skill): Fix[] {
  const title = l10n.t('Accept the overlap with "{0}" in skilldesk.yaml', rival.name);
  return configFixes(title, registry, skill, (document) =>
    appendItems(document, ['acceptedOverlaps'], [[skill.name, rival.name]]),
  );
}

function pathOf(skill: Skill): string {
  return locateField(skill, 'description').source.path;
}
