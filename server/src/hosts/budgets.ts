import { bulletOf, codexLineOf } from './listing';
import type { Entry, Fitting } from './profile';

// The built-in shares are measured: `npm run test:hosts` says when they have moved.
const CLAUDE_CODE_BUILT_IN_CHARACTERS = 6317;
const CODEX_BUILT_IN_TOKENS = 110;

/**
 * One percent of the context, at four characters a token. Every name stays, and each description
 * that still fits is kept, the user's own skills first. Use would change that order, but is not known here.
 */
export function fitAsClaudeCode(entries: readonly Entry[], contextTokens: number): Fitting {
  const limit = Math.floor((contextTokens * 4) / 100);
  const builtIn = CLAUDE_CODE_BUILT_IN_CHARACTERS;
  const costOf = (entry: Entry): number => ': '.length + entry.listed.length;
  const needed = sum(entries, (entry) => bulletOf(entry).length + 1);
  const room = limit - builtIn - needed + sum(entries, costOf);
  const ordered = [...entries.filter(isUsers), ...entries.filter((entry) => !isUsers(entry))];
  return {
    entries: deal(ordered, room, costOf, 'description'),
    budget: { unit: 'characters', limit, builtIn, needed },
  };
}

/** Two percent of the context, at four bytes a token. A skill whose line no longer fits is left out. */
export function fitAsCodex(entries: readonly Entry[], contextTokens: number): Fitting {
  const limit = Math.floor((contextTokens * 2) / 100);
  const builtIn = CODEX_BUILT_IN_TOKENS;
  const ordered = [...entries.filter((entry) => !isUsers(entry)), ...entries.filter(isUsers)];
  const budget = { unit: 'tokens', limit, builtIn, needed: sum(entries, codexTokensOf) } as const;
  return { entries: deal(ordered, limit - builtIn, codexTokensOf, 'entry'), budget };
}

const codexTokens = new WeakMap<Entry, number>();

function codexTokensOf(entry: Entry): number {
  let tokens = codexTokens.get(entry);
  if (tokens === undefined)
    codexTokens.set(entry, (tokens = Math.ceil((Buffer.byteLength(codexLineOf(entry)) + 1) / 4)));
  return tokens;
}

// In a large registry nearly every skill loses, and does so again on each keystroke.
const losers = new WeakMap<Entry, Entry>();

function deal(
  entries: readonly Entry[],
  room: number,
  costOf: (entry: Entry) => number,
  loss: Entry['loss'],
): Entry[] {
  return entries.map((entry) => {
    const cost = costOf(entry);
    if (cost <= room) {
      room -= cost;
      return entry;
    }
    let loser = losers.get(entry);
    if (!loser) losers.set(entry, (loser = { ...entry, listed: '', loss }));
    return loser;
  });
}

function isUsers(entry: Entry): boolean {
  return entry.isUsers;
}

function sum(entries: readonly Entry[], valueOf: (entry: Entry) => number): number {
  return entries.reduce((total, entry) => total + valueOf(entry), 0);
}
