import * as l10n from '@vscode/l10n';
import { rankingOn } from '../../engines/routing/filter';
import { skipped, type Attempt } from '../attempt';
import type { RoutingCase } from '../../skill/tests/case';
import type { Outcome } from '../result';
import { misrouted, whyWithheld } from './misroute';
import { pluginUnderTest } from '../../project/tests/plugin-scope';

/** A miss is only a doubt, unless the host is its cause or the run trusts the estimate. */
export function testRoutingOffline(attempt: Attempt, testCase: RoutingCase): Outcome {
  const { expect } = testCase;
  let best = judge(attempt, testCase);
  for (const name of (expect.kind === 'skill' && expect.alternatives) || []) {
    if (best.status === 'passed') break;
    const outcome = judge(attempt, { ...testCase, expect: { kind: 'skill', name } });
    if (outcome.status !== 'failed' && (!outcome.doubt || best.status === 'failed')) best = outcome;
  }
  return best;
}

function judge(attempt: Attempt, testCase: RoutingCase): Outcome {
  const { registry, setup, engines, intents } = attempt.context;
  const { query, expect } = testCase;
  const { ranker, options, entryOf } = rankingOn(
    registry,
    setup.host,
    true,
    pluginUnderTest(registry, attempt.skill, testCase),
  );
  const subject = expect.kind === 'none' ? undefined : expect.kind === 'skill' ? expect.name : testCase.skill;
  const namesakes = subject === undefined ? [] : registry.named(subject);
  const offered = namesakes.filter((skill) => entryOf.has(skill));
  const target = offered.includes(attempt.skill) ? attempt.skill : (offered[0] ?? namesakes[0]);
  const intent = intents.of(testCase);
  const { query: prepared, similarity } = engines.router.rankInput(ranker, { query, intent });
  const { outcome, ranking } = ranker.judge(prepared, target, {
    ...options,
    // Copies of one skill are not rivals.
    filter: (skill) => options.filter(skill) && (skill === target || skill.name !== subject),
    expectsOther: expect.kind === 'other',
    similarity,
  });
  const candidates = ranking.candidates.map(({ skill, score }) => ({ name: skill.name, score }));
  attempt.note({ candidates, ...(intent && { intent }) });

  const isUnreachable = target !== undefined && offered.length === 0;
  const isWithheld = whyWithheld(attempt, expect) !== undefined;
  const isUnread = testCase.history !== undefined && !intent && !isUnreachable;
  const { confidence } = ranking;
  if (outcome === 'too-close' && !isUnreachable && !(isWithheld && ranking.winner !== target)) {
    const scores = candidates.slice(0, 3).map(({ name, score }) => `${name} ${score.toFixed(2)}`);
    const message = l10n.t(
      'Too close to call offline ({0}). Run it with a model.',
      scores.join(', ') || 'none',
    );
    return { ...skipped(message), ...(!isUnread && { confidence }) };
  }
  const chosen = (outcome === 'picked' ? target : ranking.winner)?.name ?? null;
  const measured = { routing: { choices: [chosen], chosen }, confidence };
  if ((outcome === 'picked') !== (expect.kind === 'other')) {
    const message = testCase.arguments ? l10n.t('Its arguments are compared only with a model.') : '';
    return { status: 'passed', message, ...measured };
  }
  if (isUnread)
    return skipped(l10n.t('The offline ranking does not read earlier turns. Run it with a model.'));
  const miss = { ...misrouted(attempt, expect, chosen, l10n.t('This is an offline estimate.')), ...measured };
  const fails = isUnreachable || isWithheld || attempt.context.options.trustEstimate;
  return fails ? miss : { ...miss, status: 'skipped', doubt: true };
}
