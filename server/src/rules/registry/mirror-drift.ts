import * as l10n from '@vscode/l10n';
import { readWithin } from '../../base/confined';
import { derivedFromText } from '../../base/derived';
import { groupBy } from '../../base/group-by';
import { oneLine } from '../../base/one-line';
import { childPath, parentOf, relativePath } from '../../base/paths';
import type { Location } from '../../base/source';
import { derivedFrom } from '../../project/derived';
import { originalOf } from '../../project/mirrors';
import type { Registry } from '../../project/registry';
import { STANDARD_FOLDERS } from '../body/references';
import type { Skill } from '../../skill/skill';
import { sentences } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { firstLineOf, valuePlace } from '../places';
import type { ExampleFiles, Rule } from '../rule';

/** A generator that adapts its output changes most of a folder's mirrors, and at least this many. */
const MIN_ADAPTED = 4;
const MAX_COMPARED_FILES = 200;
const COMMENT = /<!--[^]{0,1000}?-->/g;
const HOST_FOLDER = /\.[\w-]+\/(?=skills\/)/g;

const mirrored = (body: string): ExampleFiles => ({
  ...skillWith([NAME, DESCRIPTION], 'Ask for the season first.', 'skills/pack-list'),
  ...skillWith([NAME, DESCRIPTION], body, '.claude/skills/pack-list'),
});

export const mirrorDrift: Rule = {
  id: 'mirror-drift',
  severity: 'warning',
  summary: 'A mirror of a skill differs from its original.',
  explanation: `A mirror is the same skill kept in another folder of the project, for another host or package. When one
copy is edited and the other is not, users get different behaviour under one name.

Compared are the description, the body, and the files in \`scripts/\`, \`references/\` and \`assets/\` that both copies have. Other
frontmatter keys, comments, white space and the names of hosts' folders may differ. Where most mirrors in a folder differ, a generator
probably adapts them, and the finding is info.`,
  examples: [{ bad: mirrored('Ask for the budget first.'), good: mirrored('Ask for the season first.') }],
  *checkAmongOthers({ skill, registry }) {
    const original = originalOf(registry, skill);
    const drift = original && driftOf(registry, skill, original);
    if (!drift) return;
    const [here, there] = drift;
    yield {
      ...here,
      severity: adaptedFolders(registry).has(parentOf(skill.folder)) ? 'info' : undefined,
      message: sentences(
        l10n.t('This copy differs from {0}.', relativePath(skill.boundary, there.source.path)),
        l10n.t(
          'Users get different skills under one name. Generate the copy again, or link to the original.',
        ),
      ),
      causes: [`mirror\n${original.file}`],
      related: [{ ...there, message: l10n.t('The original') }],
    };
  },
};

/** The first place that differs, in the mirror and in the original. */
type Drift = readonly [Location, Location];

const driftOf = derivedFrom('layout', (registry, mirror: Skill, original: Skill): Drift | undefined => {
  if (plain(mirror.description) !== plain(original.description))
    return [valuePlace(mirror, 'description'), valuePlace(original, 'description')];
  return bodyDrift(mirror, original) ?? fileDrift(registry, mirror, original);
});

function bodyDrift(mirror: Skill, original: Skill): Drift | undefined {
  if (mirror.source.text === original.source.text) return undefined;
  const [own, other] = [bodyLinesOf(mirror), bodyLinesOf(original)];
  const joined = (lines: readonly Line[]): string => lines.map(({ text }) => text).join(' ');
  if (joined(own) === joined(other)) return undefined;
  const at = own.findIndex(({ text }, index) => text !== other[index]?.text);
  return [
    own.at(at)?.place ?? firstLineOf(mirror.source),
    (other[at < 0 ? own.length : at] ?? other.at(-1))?.place ?? firstLineOf(original.source),
  ];
}

interface Line {
  readonly text: string;
  readonly place: Location;
}

const bodyLinesOf = derivedFromText(({ markdown }: Skill): Line[] => {
  if (!markdown) return [];
  const { source, bodyStart } = markdown;
  const body = source.text.slice(bodyStart).replace(COMMENT, (comment) => ' '.repeat(comment.length));
  return Array.from(body.matchAll(/\S.*/g), ({ 0: line, index }) => ({
    text: plain(line),
    place: { source, span: { start: bodyStart + index, end: bodyStart + index + line.length } },
  }));
});

function fileDrift({ workspace }: Registry, mirror: Skill, original: Skill): Drift | undefined {
  const pending = mirror.entries
    .filter(({ name }) => STANDARD_FOLDERS.includes(name))
    .map(({ name }) => name);
  for (const [index, path] of pending.entries()) {
    if (index === MAX_COMPARED_FILES) break;
    const place = childPath(mirror.folder, path);
    if (workspace.kindOf(place) === 'folder') {
      pending.push(...workspace.list(place).map(({ name }) => `${path}/${name}`));
      continue;
    }
    const [own, other] = [mirror, original].map(({ boundary, folder }) =>
      readWithin(workspace, boundary, folder, childPath(folder, path)),
    );
    if (!own || !other || own.fault || other.fault || own.text === other.text) continue;
    if (plain(own.text.replace(COMMENT, '')) !== plain(other.text.replace(COMMENT, '')))
      return [firstLineOf(own), firstLineOf(other)];
  }
  return undefined;
}

function plain(text: string): string {
  return oneLine(text.replace(HOST_FOLDER, ''));
}

const adaptedFolders = derivedFrom('skills', (registry): Set<string> => {
  const mirrors = registry.skills.flatMap((skill) => {
    const original = originalOf(registry, skill);
    return original ? { folder: parentOf(skill.folder), drift: driftOf(registry, skill, original) } : [];
  });
  const adapted = [...groupBy(mirrors, ({ folder }) => folder)].filter(([, all]) => {
    const drifted = all.filter(({ drift }) => drift).length;
    return drifted >= MIN_ADAPTED && drifted * 2 > all.length;
  });
  return new Set(adapted.map(([folder]) => folder));
});
