import { oneLine } from '../../base/one-line';
import { counterpartOf } from '../../project/git/baseline';
import { blocksOf } from '../../skill/markdown';
import type { Skill } from '../../skill/skill';
import { testFilesOf } from '../../project/tests/find';
import { TEST_FOLDER } from '../../skill/tests/places';
import { isInside, nameOf, relativePath } from '../../base/paths';
import { lineAround, textAt, type Location } from '../../base/source';
import type { Workspace } from '../../base/workspace';
import type { Context } from '../rule';

const CHANGELOG_TITLE = /^(change ?log|(version|revision) history|(更新|变更|修订|版本)(日志|记录|历史))$/i;
const CHANGELOG_FILE = /^(change_?log|changes|history)(\.(md|txt|rst))?$/i;

/** A skill that its users would find changed. */
export interface Edits {
  readonly before: Skill;
  /** The first changed file, from the skill's folder. */
  readonly file: string;
}

/** Undefined without a baseline, for a new skill, and when only tests or the changelog changed. */
export function editsOf({
  skill,
  registry,
  baseline,
}: Pick<Context, 'skill' | 'registry' | 'baseline'>): Edits | undefined {
  const before = baseline && counterpartOf(skill, baseline.registry);
  if (!before) return undefined;
  const isOwn = (path: string): boolean =>
    skill.isLoose ? path === skill.file : isInside(skill.folder, path) && registry.ownerOf(path) === skill;
  const isShipped = (path: string): boolean =>
    !TEST_FOLDER.test(relativePath(skill.folder, path).split('/', 1).join('')) &&
    !CHANGELOG_FILE.test(nameOf(path)) &&
    !testFilesOf(registry, skill).some(
      ({ source }) => source.path === path && source !== skill.source && source !== skill.manifest?.source,
    );
  // To git, every file of a skill that has moved is new.
  const isOnlyMoved = (path: string): boolean =>
    before.folder !== skill.folder &&
    oneLine(registry.workspace.read(path)?.text ?? '') ===
      oneLine(baseline.registry.workspace.read(before.folder + path.slice(skill.folder.length))?.text ?? '');
  const changed = baseline.changedFiles.find((path) => isOwn(path) && isShipped(path) && !isOnlyMoved(path));
  return changed === undefined ? undefined : { before, file: relativePath(skill.folder, changed) };
}

export interface Changelog extends Location {
  /** Without its layout, so that reformatting does not count as a new entry. */
  readonly words: string;
}

/** A file in the skill's folder, a `changelog` key, or a section of its body. */
export function changelogsOf(workspace: Workspace, skill: Skill): Changelog[] {
  const files = (skill.isLoose ? [] : workspace.list(skill.folder))
    .filter(({ name }) => CHANGELOG_FILE.test(name))
    .flatMap(({ name }) => workspace.read(`${skill.folder}/${name}`) ?? [])
    .map((source) => ({ source, span: lineAround(source, 0), words: oneLine(source.text) }));
  const field = skill.fields.get('changelog');
  const keys = field
    ? [{ source: field.source, span: field.keySpan, words: oneLine(textAt(field.source, field.value.span)) }]
    : [];
  return [...files, ...keys, ...changelogSections(skill)];
}

function changelogSections({ markdown }: Skill): Changelog[] {
  if (!markdown) return [];
  const { source } = markdown;
  const headings = blocksOf(markdown).filter((block) => block.kind === 'heading');
  const heading = headings.find(({ title }) => CHANGELOG_TITLE.test(title));
  if (!heading) return [];
  const next = headings.find(({ level, span }) => span.start > heading.span.start && level <= heading.level);
  return [
    { source, span: heading.span, words: oneLine(source.text.slice(heading.span.end, next?.span.start)) },
  ];
}
