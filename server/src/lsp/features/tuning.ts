import { addDraftedTests } from '../../api/add-tests';
import { applyRewrites, draftSkill, draftTests, openImprover } from '../../api/tuning';
import { chosenEngines, runOptionsOf } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerTuning(session: Session): void {
  const { project } = session;
  const improverFor = async (
    uris: readonly string[],
    signal: AbortSignal,
  ): ReturnType<typeof openImprover> => {
    const options = await runOptionsOf(session, 'model', signal);
    return openImprover(
      project,
      uris.map((uri) => session.skillAt(uri)),
      options,
    );
  };
  session.answer(messages.proposeTests, async ({ uri }, signal) => {
    const engines = await chosenEngines(session, true);
    return draftTests(project, session.skillAt(uri), { engines, signal });
  });
  session.answer(messages.keepTests, ({ uri, cases }) =>
    session.checkedEditOf([addDraftedTests(project, session.skillAt(uri), cases)]),
  );
  session.answer(messages.proposeSkill, async ({ query }, signal) =>
    draftSkill(project, query, { engines: await chosenEngines(session, true), signal }),
  );
  session.answer(
    messages.planImprovement,
    async ({ uris }, signal) => (await improverFor(uris, signal)).plan,
  );
  session.answer(messages.improveDescriptions, async ({ uris, id }, signal) =>
    (await improverFor(uris, signal)).improve((round) =>
      session.notify(messages.roundFinished, { id, round }),
    ),
  );
  session.answer(messages.acceptRewrites, (rewrites) =>
    session.checkedEditOf(applyRewrites(project, rewrites)),
  );
}
