import { createHash } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import { groupBy } from '../../base/group-by';
import type { CatalogEntry } from '../../hosts/profile';
import { ask } from '../models/ask';
import type { Chat } from '../models/chat';
import { renderListing } from '../../catalog/catalog';
import { choiceForm, type Choice } from './choice';
import { removal, type RoutableSkills } from './filter';
import { conversationOf, groupPrompt, skillPrompt } from './prompts';
import type { RouteCandidate, Removal, RouteRequest, Strategy } from './types';

const SHORTLIST_LENGTH = 5;
const UNGROUPED = 'ungrouped';

interface Question {
  readonly model: Chat;
  readonly request: RouteRequest;
  readonly routable: RoutableSkills;
  readonly candidates: readonly RouteCandidate[];
  readonly signal: AbortSignal | undefined;
}

export interface Picked extends Choice {
  /** Undefined for none, and for a name that was not offered. */
  readonly entry?: CatalogEntry;
  readonly place?: number;
  readonly removed: readonly Removal[];
}

export const PICKERS: Record<Strategy, (question: Question) => Promise<Picked>> = {
  async listing(question) {
    return { ...(await pickSkill(question, question.routable.entries)), removed: [] };
  },

  async shortlist(question) {
    const { entries } = question.routable;
    // Where few skills match by words, others fill the list: the model may still see a fit.
    const files = new Set([
      ...question.candidates.map(({ file }) => file),
      ...entries.map(({ skill }) => skill.file),
    ]);
    const best = [...files].slice(0, SHORTLIST_LENGTH);
    const isKept = ({ skill }: CatalogEntry): boolean => best.includes(skill.file);
    const reason = l10n.t('It is not among the best {0} of the ranking.', SHORTLIST_LENGTH);
    const removed = entries
      .filter((entry) => !isKept(entry))
      .map(({ skill }) => removal(skill, 'shortlist', reason));
    return { ...(await pickSkill(question, entries.filter(isKept))), removed };
  },

  async groups(question) {
    const { entries } = question.routable;
    const group = await pickGroup(question, groupsOf(inOrderOfRun(entries, question.request.run)));
    const members = entries.filter((entry) => groupOf(entry) === group.name);
    if (members.length === 0) return { ...group, removed: [] };
    const reason = l10n.t('The model chose the group "{0}".', String(group.name));
    const removed = entries
      .filter((entry) => groupOf(entry) !== group.name)
      .map(({ skill }) => removal(skill, 'group', reason));
    return { ...(await pickSkill(question, members, members.filter(isComposite))), removed };
  },
};

export function groupsOf(entries: readonly CatalogEntry[]): Map<string, CatalogEntry[]> {
  return groupBy(entries, groupOf);
}

async function pickGroup(
  question: Question,
  groups: ReadonlyMap<string, readonly CatalogEntry[]>,
): Promise<Choice> {
  const names = [...groups.keys()];
  if (names.length < 2) return { name: names[0] ?? null };
  const choice = await choose(question, 'group', groupPrompt(groups), names);
  // The prompt names each group's skills, and a model may answer with one of those.
  const member = question.routable.entries.find(({ name }) => name === choice.name && !groups.has(name));
  return member ? { ...choice, name: groupOf(member) } : choice;
}

async function pickSkill(
  question: Question,
  entries: readonly CatalogEntry[],
  preferred: readonly CatalogEntry[] = [],
): Promise<Omit<Picked, 'removed'>> {
  const { run, isTest, query } = question.request;
  const offered = [...new Set([...inOrderOfRun(preferred, run), ...inOrderOfRun(entries, run)])];
  const listing = renderListing(question.routable.host, offered, isTest ? query : undefined);
  const choice = await choose(
    question,
    'skill',
    skillPrompt(listing, preferred.map(nameOf)),
    offered.map(nameOf),
  );
  // Look up in the host's order, so that a duplicate name means the same skill in every run.
  const entry =
    entries.find(({ name }) => name === choice.name) ?? entries.find(({ alias }) => alias === choice.name);
  return { ...choice, entry, place: entry && offered.indexOf(entry) + 1 };
}

function choose(
  { model, request, signal }: Question,
  subject: 'skill' | 'group',
  system: string,
  names: readonly string[],
): Promise<Choice> {
  const options = { signal, run: request.run };
  return ask(model, { system, messages: conversationOf(request) }, choiceForm(subject, names), options);
}

/** The same for every query of a run, so that each order is still a prefix that can be cached. */
function inOrderOfRun(entries: readonly CatalogEntry[], run = 0): readonly CatalogEntry[] {
  if (run === 0) return entries;
  return entries
    .map((entry) => ({
      entry,
      place: createHash('sha256').update(`${run} ${entry.name}`).digest().readUInt32BE(),
    }))
    .sort((a, b) => a.place - b.place)
    .map(({ entry }) => entry);
}

function nameOf({ name }: CatalogEntry): string {
  return name;
}

function groupOf({ skill }: CatalogEntry): string {
  return skill.group ?? UNGROUPED;
}

function isComposite({ skill }: CatalogEntry): boolean {
  return skill.shape === 'composite';
}
