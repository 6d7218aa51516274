import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import type { Skill } from '../skill/skill';
import { countTokens } from '../skill/tokens';
import { isExpected } from '../skill/tests/case';
import type { Impact, Move } from '../tuning/impact';
import type { LoggedMove } from '../tuning/replay';

/** Such as "61 tokens · wins 14/16 (+2) · 9 firm, 5 weak · takes 1 from refund-policy · offline estimate". */
export function impactTitle(
  { name, description, file }: Skill,
  impact: Impact,
  logged: readonly LoggedMove[] = [],
): string {
  const { wanted, wins, firmWins, intentModels, gain, wrongWins, moves } = impact;
  const taken = moves.filter(({ to, from }) => to === name && from !== null);
  // Its own such queries are among its wrong wins.
  const unwanted = moves.filter(
    (move) =>
      move.to === name && move.from === null && move.case.skillFile !== file && !isExpected(move.case, name),
  );
  const gone = moves.filter(({ to, from }) => from === name && to !== null);
  const left = gone.filter((move) => isExpected(move.case, move.to));
  const lost = gone.filter((move) => !isExpected(move.case, move.to));
  const estimates = [
    wanted > 0 &&
      `${l10n.t('picked for {0}/{1} test queries', wins, wanted)}${gain === 0 ? '' : ` (${signed(gain)})`}`,
    wins > 0 && l10n.t('{0} firmly, {1} weakly', firmWins, wins - firmWins),
    wrongWins > 0 && l10n.t('wrongly picked for {0}', plural.queries(wrongWins)),
    taken.length > 0 &&
      l10n.t('takes {0} from {1}', plural.queries(countQueries(taken)), othersIn(taken, 'from')),
    unwanted.length > 0 &&
      l10n.t('wrongly takes {0} that went to no skill', plural.queries(countQueries(unwanted))),
    lost.length > 0 && l10n.t('loses {0} to {1}', plural.queries(countQueries(lost)), othersIn(lost, 'to')),
    left.length > 0 &&
      l10n.t('rightly leaves {0} to {1}', plural.queries(countQueries(left)), othersIn(left, 'to')),
  ].filter((part) => part !== false);
  if (estimates.length === 0 && moves.length > 0)
    estimates.push(l10n.t('changes the routing of {0}', plural.queries(countQueries(moves))));
  const gained = logged.filter(({ to }) => to === name).length;
  const dropped = logged.filter(({ from }) => from === name).length;
  const changes = [gained, -dropped].filter(Boolean).map(signed);
  if (changes.length > 0) estimates.push(l10n.t('logged requests {0}', changes.join(' ')));
  const source =
    intentModels.length > 0
      ? l10n.t('offline estimate with intents by {0}', intentModels.join(', '))
      : l10n.t('offline estimate');
  const ending = estimates.length > 0 ? source : l10n.t('no test queries for this skill');
  return [l10n.t('{0} tokens', countTokens(description)), ...estimates, ending].join(' · ');
}

/** Two rivals often test the same query, one from each side. */
function countQueries(moves: readonly Move[]): number {
  return new Set(moves.map((move) => move.case.query)).size;
}

function othersIn(moves: readonly Move[], end: 'from' | 'to'): string {
  const names = [...new Set(moves.map((move) => move[end]))];
  return names.length > 2 ? l10n.t('{0} skills', names.length) : names.join(', ');
}

function signed(count: number): string {
  return count > 0 ? `+${count}` : `${count}`;
}
