import * as l10n from '@vscode/l10n';
import { isInside, joinPath, parentOf, relativePath } from '../../base/paths';
import { textAt } from '../../base/source';
import { derivedFrom } from '../../project/derived';
import type { SkillMarkdown } from '../../skill/skill';
import { pathFix } from '../body/correct-paths';
import { deadPathMessage, existsWithin, PathFinder } from '../body/lookup';
import { correctedPath } from '../body/moved-file';
import { isMeant, referencesIn, type FileReference } from '../body/references';
import { lineNear } from '../body/surroundings';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Fix } from '../finding';
import { asOne } from '../repeats';
import type { Problem, Rule } from '../rule';
import { instructionsOf } from './documents';

const project = (link: string): Record<string, string> => ({
  ...skillWith([NAME, DESCRIPTION], 'Choose from [the items](references/items.md).'),
  'pack-list/references/items.md': `For cold places, add [these](${link}).\n`,
  'pack-list/references/winter.md': '- gloves\n',
});

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A reference file links to a file that is missing, or spelt in another case.',
  explanation: `The model follows links in the files that \`SKILL.md\` sends it to, however deep. A link counts as sound if it
works from its own file, from the skill's folder or from the project's root. Templates, examples, images and links to a web
site's pages are left alone. A skill gets one finding, which lists its other dead links. \`check\` warns once of a link that is
copied into many skills, and gives the copies info.`,
  examples: [{ bad: project('cold.md'), good: project('winter.md') }],
  check: ({ skill, registry }) =>
    asOne(
      instructionsOf(registry, skill)
        .slice(1)
        .flatMap((document) => problemsIn(registry, document, skill.folder, skill.boundary)),
    ),
};

const problemsIn = derivedFrom(
  'layout',
  (registry, document: SkillMarkdown, skillFolder: string, boundary: string): Problem[] => {
    const { workspace } = registry;
    const { source } = document;
    const folder = parentOf(source.path);
    const finder = new PathFinder(workspace, folder);
    const existsFrom = (root: string, path: string): boolean =>
      root !== folder && existsWithin(workspace, boundary, root, path);
    return referencesIn(document).flatMap((reference) => {
      const { path } = reference;
      if (!isFileLink(reference) || !isInside(boundary, joinPath(folder, path))) return [];
      const lookup = finder.find(path);
      const isSound = lookup.isFound
        ? lookup.spelling.normalize() === path.normalize()
        : existsFrom(skillFolder, path) || existsFrom(boundary, path);
      if (isSound || !isMeant(document, reference)) return [];
      const bare = path.replace(/^(\.\.?\/)+/, '');
      const meant = lookup.isFound
        ? lookup.spelling
        : existsFrom(skillFolder, bare)
          ? relativePath(folder, joinPath(skillFolder, bare))
          : correctedPath(registry, { folder: skillFolder, boundary }, folder, path);
      const fixes = (): Fix[] =>
        meant
          ? [pathFix(l10n.t('Change to {0}', meant), 'unsafe', document, [{ reference, path: meant }])]
          : [];
      const missing = joinPath(folder, lookup.isFound ? path : lookup.missing);
      // A guide that is copied into many skills brings its dead links along.
      const cause = isInside(skillFolder, missing)
        ? [
            relativePath(skillFolder, source.path),
            textAt(source, lineNear(source.text, reference.span.start)),
          ].join('\n')
        : missing;
      return [
        { source, span: reference.span, message: deadPathMessage(path, meant), fixes, causes: [cause] },
      ];
    });
  },
);

function isFileLink({ kind, path }: FileReference): boolean {
  return (
    kind === 'link' &&
    /\.[a-z]\w{0,4}$/i.test(path) &&
    !/^([/~]|[a-z]+:)|\.(png|jpe?g|gif|svg|webp|html?|com|org|io)$/i.test(path)
  );
}
