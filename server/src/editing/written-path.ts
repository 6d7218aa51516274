// Where a path that is written in prose, code or a manifest leads.
import { unescape } from 'node:querystring';
import { isInside, joinPath, parentOf, selfAndParents } from '../base/paths';
import { lineAround, spanContains, type SourceFile, type Span } from '../base/source';
import { manifestsOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import { sourceFolderOf } from '../skill/plugins/claude-faults';
import { offeredIn, mentionAt } from '../skill/plugins/manifest';
import { pathAround } from './body';

const MAX_URL_LENGTH = 500;
/** An emoji, an arrow, a bracket, `@`, or the `_` of emphasis. */
const DECORATION = /^[^\p{L}\p{N}./~$]+/u;
const VARIABLE = /^\$\w+(?=\/)/;
/** What lies there is an installed copy, which does not move. */
const HOME_BEFORE = /(?:HOME|USERPROFILE)["}]*$/;

/** The existing file or folder that the path leads to at this word. Undefined if the word is in no such path. */
export function placeNamed(
  registry: Registry,
  source: SourceFile,
  word: Span,
  boundary: string,
): string | undefined {
  const { workspace } = registry;
  const around = pathAround(source, word.start);
  const [written = '', name = '', after = ''] = [
    source.text.slice(around.start, word.start),
    source.text.slice(word.start, word.end),
    source.text.slice(word.end, around.end).replace(/(\.|\\+)$/, ''),
  ].map((part) => unescape(part).replace(/\\+/g, '/'));
  const variable = VARIABLE.exec(written)?.[0];
  const opening = source.text.slice(Math.max(0, around.start - 20), around.start).replace(/\/$/, '');
  if (HOME_BEFORE.test(variable ?? opening) || isInUrl(source, word.start)) return undefined;

  const bases = [
    ...entryFolderAt(registry, source, word.start),
    ...[...selfAndParents(parentOf(source.path))].filter((folder) => isInside(boundary, folder)),
  ];
  // A leading slash or variable stands for some folder above the file, such as the repository.
  const leads = [written, written.replace(DECORATION, '').replace(VARIABLE, '')];
  for (const lead of new Set(leads.map((each) => each.replace(/^\//, '')))) {
    // With nothing before it, "pdf/docx" is more likely prose than a path, "/pdf" a command and "/pdf/" a pattern.
    if (!lead && !(source.text[word.start - 1] === '/' ? /^\/./ : /^\//).test(after)) continue;
    const proof = lead ? lead + name : name + after;
    const base = bases.find((folder) => workspace.kindOf(joinPath(folder, proof)) !== undefined);
    if (base === undefined) continue;
    // What follows the word is prose in "skills/周报目录", unless a file or folder has that longer name.
    const whole = joinPath(base, lead + name + after.split('/', 1).join(''));
    return workspace.kindOf(whole) ? whole : joinPath(base, lead + name);
  }
  return undefined;
}

export function isInUrl(source: SourceFile, offset: number): boolean {
  const start = Math.max(lineAround(source, offset).start, offset - MAX_URL_LENGTH);
  return /\w:\/\/(?:(?!\]\()[^\s"'`<>|，。；）])*$/.test(source.text.slice(start, offset));
}

/** The paths in a marketplace's entry start from that entry's `source`. */
function entryFolderAt(registry: Registry, { path }: SourceFile, offset: number): string[] {
  return manifestsOf(registry)
    .filter(({ role, document }) => role === 'marketplace' && document.source.path === path)
    .flatMap((marketplace) =>
      offeredIn(marketplace).flatMap((entry) => {
        const own = mentionAt(entry, 'source');
        const isInEntry = entry.node && spanContains(entry.node.span, offset);
        if (!isInEntry || !own || spanContains(own.span, offset)) return [];
        return sourceFolderOf(registry.workspace, marketplace, entry) ?? [];
      }),
    );
}
