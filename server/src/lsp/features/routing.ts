import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import { HOSTS } from '../../hosts/profiles';
import type { Exchange } from '../../engines/models/chat';
import { ModelError } from '../../engines/models/errors';
import { transcriptOf } from '../../engines/models/trace';
import { defaultHost } from '../../catalog/catalog';
import { agentOf } from '../../engines/engines';
import { digestOf, routableSkillsOf } from '../../engines/routing/filter';
import { repeatRoute } from '../../engines/routing/repeat';
import { estimateRouter } from '../../engines/routing/estimate';
import { parseTurns } from '../../engines/routing/turns';
import type { RouteRequest } from '../../engines/routing/types';
import { isRoutingCase } from '../../skill/tests/case';
import { appendRoutingCases } from '../../skill/tests/append';
import { casesOf } from '../../project/tests/find';
import type { FileChange } from '../../base/change';
import { UserError } from '../../base/faults';
import { nameOf } from '../../base/paths';
import { chosenEngines } from '../chat-model';
import { embeddingsOf } from '../embeddings';
import {
  addRoutingCase,
  estimateRoute,
  readListingDigest,
  readRoutingSetup,
  routeProgress,
  routeWithModel,
  type RouteFailure,
  type RouteQuestion,
  type RouteView,
  type RoutingCase,
} from '../protocol';
import { routeViewOf } from '../route-view';
import type { Feature, Session } from '../session';

export const routing: Feature = {
  register(session) {
    const { registry } = session;

    session.answer(readRoutingSetup, () => ({
      hosts: HOST_IDS.map((id) => ({ id, label: HOSTS[id].label })),
      defaultHost: defaultHost(registry),
      skillCount: registry.skills.length,
      usesEmbeddings: embeddingsOf(session) !== undefined,
      agentHost: agentOf(session.settings.model),
    }));

    session.answer(readListingDigest, (question) =>
      digestOf(routableSkillsOf(registry, requestOf(session, question).host ?? defaultHost(registry))),
    );

    session.answer(estimateRoute, async (question, signal) => {
      const request = requestOf(session, question);
      const router = estimateRouter(question.withEmbeddings ? embeddingsOf(session) : undefined);
      return routeViewOf(await repeatRoute(router, registry, request, 1, { signal }));
    });

    session.answer(routeWithModel, (question, signal) =>
      askModel(session, requestOf(session, question), question.runs, signal),
    );

    session.answer(addRoutingCase, (routingCase) =>
      session.checkedEditOf([caseChange(session, routingCase)]),
    );
  },
};

function requestOf({ settings }: Session, question: RouteQuestion): RouteRequest {
  const { query, history, strategy } = question;
  const host = agentOf(settings.model) ?? question.host;
  return { query: query.trim(), history: parseTurns(history), host, strategy };
}

/** A failure keeps its transcripts, which explain it best. */
async function askModel(
  session: Session,
  request: RouteRequest,
  runs: number,
  signal: AbortSignal,
): Promise<RouteView | RouteFailure> {
  // Only a shortlist depends on the ranking, so an embedding model that is down stops nothing else.
  const embedder = request.strategy === 'shortlist' ? embeddingsOf(session) : undefined;
  const { router } = await chosenEngines(session, embedder);
  const trace: Exchange[] = [];
  const onRun = (finished: number): void => session.notify(routeProgress, finished);
  try {
    return routeViewOf(await repeatRoute(router, session.registry, request, runs, { signal, trace, onRun }));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { failure: error.message, transcripts: trace.slice(-2).map(transcriptOf) };
  }
}

function caseChange(session: Session, routingCase: RoutingCase): FileChange {
  const { registry } = session;
  const skill = session.skillAt(routingCase.uri);
  const [query, history] = [routingCase.query.trim(), parseTurns(routingCase.history)];
  const twin = casesOf(registry, skill)
    .filter(isRoutingCase)
    .find((known) => known.query === query && isDeepStrictEqual(known.history ?? [], history));
  if (twin) {
    throw new UserError(
      l10n.t(
        'This request is already a test of {0}, on line {1} of {2}. Change it there.',
        skill.name,
        twin.line,
        nameOf(twin.file),
      ),
    );
  }
  const expect = routingCase.expectsNone ? 'none' : undefined;
  return appendRoutingCases(registry.workspace, skill, [
    { query, history, expect, arguments: routingCase.arguments },
  ]);
}
