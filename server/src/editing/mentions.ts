// A search of the project's text for a skill's name. What is read as data, such as a workflow's step, is in `references.ts`.
import { isInside, joinPath, nameOf, parentOf, selfAndParents } from '../base/paths';
import { textAt, type Location, type SourceFile, type Span } from '../base/source';
import { likeliestMeant } from '../project/likeliest-meant';
import { declaredPluginsOf, pluginsOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import { filesBelow } from '../project/skill-files';
import { hasBinaryName, isMarkdown } from '../skill/contents/kinds';
import { manifestAt } from '../skill/plugins/formats';
import type { Skill } from '../skill/skill';
import { pathAround } from './body';
import { occurrences, proseMentions } from './prose';

const MAX_LINK_TEXT = 100;
const MAX_PREFIX = 65;
/** These tell of the past, when the old name was right. */
const HISTORY = /^(change[-_]?log|changes|history|news|release[-_]?notes)\b/i;

interface TextMention extends Location {
  readonly role: 'name' | 'folder';
  readonly isGuess?: boolean;
}

export function qualifiedNamesOf(registry: Registry, skill: Skill): string[] {
  return declaredPluginsOf(registry, skill).map(({ name }) => `${name}:${skill.name}`);
}

/** Within a file the sure ones come first, and a place may come again as a guess. */
export function mentionsOf(registry: Registry, target: Skill): TextMention[] {
  return [...searchedPaths(registry, target)].flatMap((path) => {
    const source = hasBinaryName(path) ? undefined : registry.workspace.read(path);
    if (
      !source ||
      source.fault ||
      ![target.name, target.folderName].some((word) => source.text.includes(word))
    )
      return [];
    const found = [...folderMentions(registry, source, target), ...nameMentions(registry, source, target)];
    return HISTORY.test(nameOf(path)) ? found.map((mention) => ({ ...mention, isGuess: true })) : found;
  });
}

/** Every file of the projects, or of the user's own folders, that git does not ignore. */
function searchedPaths(registry: Registry, target: Skill): Set<string> {
  const scope = registry.rootOf(target)?.scope;
  const below = (boundary: string, folder: string): string[] => {
    const { files, nested } = filesBelow(registry, boundary, folder);
    return [...files, ...nested.flatMap((file) => below(boundary, parentOf(file)))];
  };
  const skills = registry.skills.filter((skill) => registry.rootOf(skill)?.scope === scope);
  const roots = registry.roots.filter((root) => root.scope === scope && !root.isShallow);
  const walked = new Set(roots.flatMap(({ boundary, path }) => below(boundary, path)));
  return new Set([
    ...skills.map(({ file }) => file),
    // A skill that is linked or ignored lies outside the walk of its root.
    ...skills.flatMap(({ boundary, folder, file, isLoose }) =>
      isLoose || walked.has(file) ? [] : below(boundary, folder),
    ),
    ...walked,
    ...[...selfAndParents(target.folder)]
      .filter((above) => isInside(target.boundary, above))
      .map((above) => joinPath(above, 'README.md')),
  ]);
}

/** Chinese has no gap between words, so "周报" also occurs in the name of the skill "周报助手". Those are left out. */
function ownOccurrences(registry: Registry, { text }: SourceFile, word: string, target: Skill): Span[] {
  const taken = registry.skills
    .flatMap((other) => (other === target ? [] : [other.name, other.folderName]))
    .filter((longer) => longer !== word && longer.includes(word))
    .flatMap((longer) => [...occurrences(text, longer)]);
  return [...occurrences(text, word)].filter(
    (span) => !taken.some(({ start, end }) => start <= span.start && span.end <= end),
  );
}

/** Paths that lead through the target's folder. */
function folderMentions(registry: Registry, source: SourceFile, target: Skill): TextMention[] {
  return ownOccurrences(registry, source, target.folderName, target)
    .filter((span) => registry.foldersOf(target).includes(placeNamed(registry, source, span, target) ?? ''))
    .flatMap((span) => [
      { source, span, role: 'folder' as const },
      ...linkTextBefore(source, pathAround(source, span.start).start, target),
    ]);
}

/** What exists at the path up to this word, from the nearest folder above the file that has it. */
function placeNamed(
  { workspace }: Registry,
  source: SourceFile,
  { start, end }: Span,
  { boundary }: Skill,
): string | undefined {
  const path = pathAround(source, start);
  const lead = source.text.slice(path.start, end);
  if (lead.startsWith('/') || (path.start >= start && source.text[end] !== '/')) return undefined;
  // With nothing before it, "pdf/docx" is more likely prose than a path.
  const proof = path.start < start ? lead : textAt(source, path).replace(/\.$/, '');
  const bases = [...selfAndParents(parentOf(source.path))].filter((folder) => isInside(boundary, folder));
  const base = bases.find((folder) => workspace.kindOf(joinPath(folder, proof)) !== undefined);
  if (base === undefined) return undefined;
  // What follows the word is prose in "skills/周报目录", unless a file or folder has that longer name.
  const [rest = ''] = source.text.slice(end, path.end).split('/');
  const whole = joinPath(base, lead + rest.replace(/\.$/, ''));
  return workspace.kindOf(whole) ? whole : joinPath(base, lead);
}

/** The name in "[fill-form](skills/fill-form)". */
function linkTextBefore(source: SourceFile, pathStart: number, target: Skill): TextMention[] {
  const lead = source.text.slice(Math.max(0, pathStart - MAX_LINK_TEXT), pathStart);
  const [whole = '', marks = '', text] = /\[([`*]*)([^[\]`*]+)[`*]*\]\($/.exec(lead) ?? [];
  if (text !== target.name) return [];
  const start = pathStart - whole.length + 1 + marks.length;
  return [{ source, span: { start, end: start + text.length }, role: 'name' }];
}

function nameMentions(registry: Registry, source: SourceFile, target: Skill): TextMention[] {
  const { name } = target;
  const { text, path } = source;
  const owner = registry.ownerOf(path);
  const namesakes = registry.named(name);
  const meant = owner?.name === name ? [owner] : likeliestMeant(namesakes, owner?.folder ?? parentOf(path));
  const plugins = new Set(pluginsOf(registry).map((plugin) => plugin.name));
  const prose = meant.length === 1 ? proseMentions(owner, source, target, !owner && plugins.has(name)) : [];
  const sure = new Set(prose.map(({ start }) => start));
  return ownOccurrences(registry, source, name, target).flatMap((span): TextMention[] => {
    const mention = { source, span, role: 'name' } as const;
    const prefix = /([\w.-]+):$/.exec(text.slice(Math.max(0, span.start - MAX_PREFIX), span.start))?.[1];
    if (prefix && plugins.has(prefix))
      return qualifiedNamesOf(registry, target).includes(`${prefix}:${name}`) ? [mention] : [];
    const isPlugin =
      plugins.has(name) && (/^:\w/.test(text.slice(span.end, span.end + 2)) || manifestAt(path));
    if (isPlugin || !meant.includes(target) || placeNamed(registry, source, span, target)) return [];
    if (sure.has(span.start)) return [mention];
    return isMarkdown(path) || mayNameSkillInCode(source, span) ? [{ ...mention, isGuess: true }] : [];
  });
}

/** In code a bare word such as `pdf` is a variable. */
function mayNameSkillInCode(source: SourceFile, span: Span): boolean {
  const [before, after] = [source.text.charAt(span.start - 1), source.text.slice(span.end, span.end + 6)];
  return /[-_]/.test(textAt(source, span)) || /["'`/]/.test(before) || /^ ?(skill|技能)/i.test(after);
}
