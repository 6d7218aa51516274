import { bulletOf, codexLineOf } from './listing';
import type { Entry, Fitting } from './profile';

// The built-in shares are measured: `npm run test:hosts` says when they have moved.
const CLAUDE_CODE_BUILT_IN_CHARACTERS = 6317;
const CODEX_BUILT_IN_TOKENS = 110;

/** What one entry costs in any case, what more it costs in full, and what is left of it otherwise. */
interface Claim {
  readonly entry: Entry;
  readonly fixed: number;
  readonly extra: number;
  readonly loser: Entry;
}

/**
 * One percent of the context, at four characters a token. Every name stays, and each description
 * that still fits is kept, the user's own skills first. Use would change that order, but is not known here.
 */
export function fitAsClaudeCode(entries: readonly Entry[], contextTokens: number): Fitting {
  const claims = claimsOf(entries, true, (entry) => {
    const loser = { ...entry, listed: '', loss: 'description' } as const;
    const fixed = bulletOf(loser).length + 1;
    return { entry, fixed, extra: bulletOf(entry).length + 1 - fixed, loser };
  });
  return deal(claims, 'characters', Math.floor((contextTokens * 4) / 100), CLAUDE_CODE_BUILT_IN_CHARACTERS);
}

/** Two percent of the context, at four bytes a token. A skill whose line no longer fits is left out. */
export function fitAsCodex(entries: readonly Entry[], contextTokens: number): Fitting {
  const claims = claimsOf(entries, false, (entry) => {
    const extra = Math.ceil((Buffer.byteLength(codexLineOf(entry)) + 1) / 4);
    return { entry, fixed: 0, extra, loser: { ...entry, loss: 'entry' } };
  });
  return deal(claims, 'tokens', Math.floor((contextTokens * 2) / 100), CODEX_BUILT_IN_TOKENS);
}

// The budget is dealt out again on each keystroke. An entry belongs to one host, so one table serves.
const claimsByEntry = new WeakMap<Entry, Claim>();

function claimsOf(
  entries: readonly Entry[],
  isUsersFirst: boolean,
  claimOf: (entry: Entry) => Claim,
): Claim[] {
  const [first, last]: [Claim[], Claim[]] = [[], []];
  for (const entry of entries) {
    let claim = claimsByEntry.get(entry);
    if (!claim) claimsByEntry.set(entry, (claim = claimOf(entry)));
    (entry.isUsers === isUsersFirst ? first : last).push(claim);
  }
  return first.concat(last);
}

function deal(
  claims: readonly Claim[],
  unit: 'characters' | 'tokens',
  limit: number,
  builtIn: number,
): Fitting {
  const [entries, losers]: [Entry[], Entry[]] = [[], []];
  let needed = claims.reduce((sum, { fixed }) => sum + fixed, 0);
  let room = limit - builtIn - needed;
  for (const { entry, extra, loser } of claims) {
    needed += extra;
    if (extra <= room) {
      room -= extra;
      entries.push(entry);
      continue;
    }
    losers.push(loser);
    if (loser.loss === 'description') entries.push(loser);
  }
  return { entries, losers, budget: { unit, limit, builtIn, needed } };
}
