import { appendRoutingCases } from '../../skill/tests/append';
import { changesFor } from '../../tuning/accept';
import type { Improver } from '../../tuning/improve';
import { chosenEngines, requireChat } from '../chat-model';
import {
  acceptRewrites,
  improveDescriptions,
  keepTests,
  planImprovement,
  proposeSkill,
  proposeTests,
  roundFinished,
} from '../protocol';
import type { Feature, Session } from '../session';
import { runOptionsOf } from '../testing/runs';

// The modules that talk to a model bring a schema library along, so they load on first use.

export const tuning: Feature = {
  register(session) {
    const { registry } = session;
    session.answer(proposeTests, async ({ uri }, signal) => {
      const { draftTests } = await import('../../tuning/draft-tests');
      const model = requireChat(await chosenEngines(session));
      return draftTests(registry, session.skillAt(uri), model, signal);
    });
    session.answer(keepTests, ({ uri, cases }) => {
      const kept = cases.map(({ query, shouldTrigger, rival }) => ({
        query,
        expect: shouldTrigger ? undefined : (rival ?? 'other'),
        isModelWritten: true,
      }));
      return session.checkedEditOf([appendRoutingCases(registry.workspace, session.skillAt(uri), kept)]);
    });
    session.answer(proposeSkill, async ({ query }, signal) => {
      const { draftSkill } = await import('../../tuning/draft-skill');
      return draftSkill(registry, query, requireChat(await chosenEngines(session)), signal);
    });
    session.answer(planImprovement, async ({ uris }) => (await improverFor(session, uris)).plan);
    session.answer(improveDescriptions, async ({ uris, id }, signal) => {
      const improver = await improverFor(session, uris, signal);
      return improver.improve((round) => session.notify(roundFinished, { id, round }));
    });
    session.answer(acceptRewrites, (rewrites) => session.checkedEditOf(changesFor(registry, rewrites)));
  },
};

async function improverFor(
  session: Session,
  uris: readonly string[],
  signal?: AbortSignal,
): Promise<Improver> {
  const { Improver } = await import('../../tuning/improve');
  const { engines, ...chosen } = await runOptionsOf(session, 'model');
  const options = { ...chosen, engines: { ...engines, chat: requireChat(engines) }, signal };
  return new Improver(
    session.registry,
    uris.map((uri) => session.skillAt(uri)),
    options,
  );
}
