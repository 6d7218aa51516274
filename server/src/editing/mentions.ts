// A search of the project's text for a skill's name. What is read as data, such as a workflow's step, is in `references.ts`.
import { isInside, joinPath, nameOf, parentOf, selfAndParents } from '../base/paths';
import {
  legibleText,
  lineAround,
  spanContains,
  textAt,
  type Location,
  type SourceFile,
  type Span,
} from '../base/source';
import { entryOf } from '../formats/node';
import { likeliestMeant } from '../project/likeliest-meant';
import { declaredPluginsOf, pluginsOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import { filesBelow } from '../project/skill-files';
import { hasBinaryName, isMarkdown, isText, markdownOf } from '../skill/contents/kinds';
import { manifestAt } from '../skill/plugins/formats';
import { OPENAI_SETTINGS } from '../skill/read';
import type { Skill } from '../skill/skill';
import { inLinksToHeadings } from './anchors';
import { pathAround } from './body';
import { isInUrl, placeNamed } from './written-path';
import { namedTestsOf } from './outside-tests';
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
  const moved = [...registry.foldersOf(target), ...namedTestsOf(registry, target)];
  const words = [target.name, target.folderName].flatMap(spellingsOf);
  const sources = searchedFiles(
    registry,
    target,
    ({ fault, text }) => !fault && words.some((word) => text.includes(word)),
  );
  const inText = sources
    .flatMap((source) => [
      ...pathMentions(registry, source, target, moved),
      ...nameMentions(registry, source, target),
    ])
    .map(doubtedInHistory);
  return [...inLinksToHeadings(inText, sources, target.boundary).map(doubtedInHistory), ...inText];
}

/** The files that may mention the skill, but are not UTF-8, so that an edit could damage them. */
export function filesInOtherEncodings(registry: Registry, target: Skill): string[] {
  const mayMention = (source: SourceFile, word: string): boolean =>
    // In an unknown encoding, only ASCII can be searched for.
    /^\p{ASCII}*$/u.test(word)
      ? !occurrences(legibleText(source), word).next().done
      : isMarkdown(source.path) || isText(source);
  return searchedFiles(
    registry,
    target,
    (source) =>
      source.fault === 'not-utf8' &&
      [target.name, target.folderName].some((word) => mayMention(source, word)),
  ).map(({ path }) => path);
}

function doubtedInHistory(mention: TextMention): TextMention {
  return HISTORY.test(nameOf(mention.source.path)) ? { ...mention, isGuess: true } : mention;
}

function searchedFiles(
  registry: Registry,
  target: Skill,
  isWanted: (source: SourceFile) => boolean,
): SourceFile[] {
  return [...searchedPaths(registry, target)].flatMap((path) => {
    const source = hasBinaryName(path) ? undefined : registry.workspace.read(path);
    return source && isWanted(source) ? source : [];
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

/** An editor writes a link to a Chinese name with percent escapes. */
function spellingsOf(name: string): string[] {
  return [...new Set([name, encodeURI(name)])];
}

/** The target's folder name in the paths that lead through one of the `moved` files and folders. */
function pathMentions(
  registry: Registry,
  source: SourceFile,
  target: Skill,
  moved: readonly string[],
): TextMention[] {
  const { folderName, boundary } = target;
  const words = new Set([folderName, ...moved.map(nameOf)].flatMap(spellingsOf));
  return [...words].flatMap((word) => {
    const name = spellingsOf(folderName).find((each) => word.includes(each));
    if (name === undefined) return [];
    return ownOccurrences(registry, source, word, target)
      .filter((span) => moved.includes(placeNamed(registry, source, span, boundary) ?? ''))
      .flatMap((span) => {
        const start = span.start + word.indexOf(name);
        return [
          { source, span: { start, end: start + name.length }, role: 'folder' as const },
          ...linkTextBefore(source, pathAround(source, span.start).start, target),
        ];
      });
  });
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
    if (isPlugin || !meant.includes(target) || placeNamed(registry, source, span, target.boundary)) return [];
    // Only an address that runs through the skill's folder may be this repository's own.
    if (isInUrl(source, span.start))
      return text.endsWith(`/${nameOf(parentOf(target.folder))}/`, span.start)
        ? [{ ...mention, isGuess: true }]
        : [];
    if (sure.has(span.start) || (meant.length === 1 && isReadByHost(source, span))) return [mention];
    return isMarkdown(path) || mayNameSkillInCode(source, span) ? [{ ...mention, isGuess: true }] : [];
  });
}

/** An agent's `skills`, the permission `Skill(name)`, and `$name` in the prompt that Codex offers. */
function isReadByHost(source: SourceFile, { start, end }: Span): boolean {
  const { text, path } = source;
  // What comes before a colon is a plugin.
  if (/^:\p{L}/u.test(text.slice(end, end + 2))) return false;
  if (text.endsWith('Skill(', start)) return true;
  if (path.endsWith(`/${OPENAI_SETTINGS}`)) return text[start - 1] === '$';
  const skills = isMarkdown(path) && entryOf(markdownOf(source).frontmatter?.root, 'skills')?.value;
  return !!skills && spanContains(skills.span, start) && /[\s[,"']/.test(text.charAt(start - 1));
}

/** In code a bare word such as `pdf` is a variable. */
function mayNameSkillInCode(source: SourceFile, span: Span): boolean {
  const [before, after] = [source.text.charAt(span.start - 1), source.text.slice(span.end, span.end + 6)];
  return (
    /[-_]/.test(textAt(source, span)) ||
    /["'`/]/.test(before) ||
    /^ ?(skill|技能)/i.test(after) ||
    isYamlValue(source, span)
  );
}

/** Such as an item of a CI job's matrix. */
function isYamlValue(source: SourceFile, { start, end }: Span): boolean {
  const line = lineAround(source, start);
  return (
    /\.ya?ml$/.test(source.path) &&
    /[[,:-] *$/.test(source.text.slice(line.start, start)) &&
    /^ *([,\]#]|$)/.test(source.text.slice(end, line.end))
  );
}
