import { catalog } from '../api/catalog';
import type { Budget, CatalogView, HostId, ListedSkill } from '../api/types';
import { mapFile } from '../base/paths';
import { noteLeftOut } from './left-out';
import { displayPath, select } from './selection';
import { paint, paragraphs, print, printable } from './terminal';

export interface CatalogFlags {
  readonly host: HostId;
  readonly contextTokens?: number;
  readonly format: 'text' | 'json' | 'listing';
}

export function printCatalog(paths: readonly string[], { host, contextTokens, format }: CatalogFlags): void {
  const project = select(paths);
  noteLeftOut(project);
  print({ text: asText, json: asJson, listing: asListing }[format](catalog(project, host, contextTokens)));
}

function asJson({ host, skills, dropped, budget }: CatalogView): string {
  const view = { host, skills: mapFile(skills, displayPath), dropped: mapFile(dropped, displayPath), budget };
  return JSON.stringify(view, null, 2);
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
    ...deliveryLines(skills),
    ...(budget ? [budgetLine(budget)] : []),
  ];
  return paragraphs([
    skills.flatMap(skillLines),
    droppedLines,
    [...summary, ...notes.map((note) => paint('dim', note))],
  ]);
}

function skillLines({ listedAs, kind, file, listed, cut, notes }: ListedSkill): string[] {
  const details = [
    ...listed.split('\n').filter(Boolean).map(printable),
    ...notes.map((note) => paint('yellow', printable(note))),
    ...(cut && notes.length > 0 ? [paint('dim', `Not sent: ${printable(cut)}`)] : []),
  ];
  const place = printable(displayPath(file)) + (kind === 'command' ? ' (command)' : '');
  const heading = `${paint('bold', printable(listedAs))}  ${paint('dim', place)}`;
  return [heading, ...details.map((line) => `  ${line}`)];
}

function deliveryLines(skills: readonly ListedSkill[]): string[] {
  const count = (wanted: ListedSkill['delivery']): number =>
    skills.filter(({ delivery }) => delivery === wanted).length;
  const line = `Of those loaded: ${count('left-out')} left out of the listing, ${count('name-only')} cut to the name, ${count('cut')} cut, ${count('whole')} whole.`;
  return count('whole') < skills.length ? [line] : [];
}

function budgetLine({ unit, limit, builtIn, needed }: Budget): string {
  const line = `The list of skills has room for ${limit} ${unit}. The host's own skills take ${builtIn}, and these need ${needed}.`;
  return builtIn + needed > limit ? paint('yellow', line) : line;
}
