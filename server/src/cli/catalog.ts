import type { HostId } from '../hosts/ids';
import type { Budget } from '../hosts/profile';
import { viewOf, type CatalogView, type ListedSkill } from '../catalog/view';
import { catalogOfFolders } from '../catalog/folder-catalog';
import { toCorePath } from '../base/paths';
import { displayPath, select } from './selection';
import { paint, print, printable } from './terminal';

export interface CatalogFlags {
  readonly host: HostId;
  readonly contextTokens?: number;
  readonly format: 'text' | 'json' | 'listing';
}

export function printCatalog(paths: readonly string[], { host, contextTokens, format }: CatalogFlags): void {
  const { registry, skills } = select(paths);
  const folders = (paths.length > 0 ? paths : ['.']).map((path) => toCorePath(path));
  const chosen = new Set(skills);
  const view = viewOf(catalogOfFolders(registry, host, folders, { contextTokens }), (skill) =>
    chosen.has(skill),
  );
  print({ text: asText, json: asJson, listing: asListing }[format](view));
}

function asJson({ host, skills, dropped, budget }: CatalogView): string {
  const relative = <Item extends { file: string }>(item: Item): Item => ({
    ...item,
    file: displayPath(item.file),
  });
  return JSON.stringify(
    { host, skills: skills.map(relative), dropped: dropped.map(relative), budget },
    null,
    2,
  );
}

function asListing({ listing }: CatalogView): string {
  return listing.split('\n').map(printable).join('\n');
}

function asText({ notes, skills, dropped, budget }: CatalogView): string {
  const droppedLines = dropped.flatMap(({ file, reason }) => [
    printable(displayPath(file)),
    `  ${paint('red', printable(reason))}`,
  ]);
  const summary = [
    `${skills.length} loaded, ${dropped.length} dropped.`,
    ...(budget ? [budgetLine(budget)] : []),
  ];
  return [skills.flatMap(skillLines), droppedLines, [...summary, ...notes.map((note) => paint('dim', note))]]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function skillLines({ name, file, listed, cut, notes }: ListedSkill): string[] {
  const details = [
    ...listed.split('\n').filter(Boolean).map(printable),
    ...notes.map((note) => paint('yellow', printable(note))),
    ...(cut && notes.length > 0 ? [paint('dim', `Not sent: ${printable(cut)}`)] : []),
  ];
  const heading = `${paint('bold', printable(name))}  ${paint('dim', printable(displayPath(file)))}`;
  return [heading, ...details.map((line) => `  ${line}`)];
}

function budgetLine({ unit, limit, builtIn, needed }: Budget): string {
  const line = `Budget: ${limit} ${unit}. Built-in skills take ${builtIn}, and these need ${needed}.`;
  return builtIn + needed > limit ? paint('yellow', line) : line;
}
