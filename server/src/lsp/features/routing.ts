import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import { HOSTS } from '../../hosts/profiles';
import type { Exchange } from '../../engines/models/chat';
import { ModelError } from '../../engines/models/errors';
import { traced, transcriptOf } from '../../engines/models/trace';
import { defaultHost } from '../../catalog/catalog';
import { agentOf } from '../../engines/routing/agent';
import { digestOf, routableSkillsOf } from '../../engines/routing/filter';
import { repeatRoute } from '../../engines/routing/repeat';
import { fetchSimilarity } from '../../engines/routing/similarity';
import { parseTurns } from '../../engines/routing/turns';
import type { RouteRequest } from '../../engines/routing/types';
import { isRoutingCase } from '../../skill/tests/case';
import { appendRoutingCases } from '../../skill/tests/append';
import { casesOf } from '../../project/tests/find';
import type { FileChange } from '../../base/change';
import { UserError } from '../../base/faults';
import { nameOf } from '../../base/paths';
import { deciderOf } from '../chat-model';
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
      agentHost: agentOf(session.settings.model)?.id,
    }));

    session.answer(readListingDigest, (question) =>
      digestOf(routableSkillsOf(registry, requestOf(session, question).host ?? defaultHost(registry))),
    );

    session.answer(estimateRoute, async (question, signal) => {
      const request = requestOf(session, question);
      const embeddings = question.withEmbeddings ? embeddingsOf(session) : undefined;
      const similarity = await fetchSimilarity(registry, request, embeddings, signal);
      return routeViewOf(await repeatRoute(registry, request, 1, { similarity }));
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
  const host = agentOf(settings.model)?.id ?? question.host;
  return { query: query.trim(), history: parseTurns(history), host, strategy };
}

/** A failure keeps its transcripts, which explain it best. */
async function askModel(
  session: Session,
  request: RouteRequest,
  runs: number,
  signal: AbortSignal,
): Promise<RouteView | RouteFailure> {
  const decider = await deciderOf(session);
  const trace: Exchange[] = [];
  const model = decider.model && traced(decider.model, trace);
  const onRun = (finished: number): void => session.notify(routeProgress, finished);
  try {
    // Only a shortlist depends on the ranking, so an embedding model that is down stops nothing else.
    const embeddings = request.strategy === 'shortlist' ? embeddingsOf(session) : undefined;
    const similarity = await fetchSimilarity(session.registry, request, embeddings, signal);
    const options = { ...decider, model, similarity, signal, onRun };
    return routeViewOf(await repeatRoute(session.registry, request, runs, options));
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
