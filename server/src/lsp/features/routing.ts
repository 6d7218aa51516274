import { testOfRequest } from '../../api/add-tests';
import { labelHosts } from '../../api/catalog';
import { knownIntents, planIntents, writeIntent, writeIntents } from '../../api/intents';
import { agentOf } from '../../api/models';
import { listingDigest, parseTurns, route, routingScope } from '../../api/route';
import type { RouteRequest } from '../../api/types';
import { UserError } from '../../base/faults';
import { pathOf } from '../convert';
import { chosenEmbedder, chosenEngines } from '../engines';
import * as messages from '../protocol';
import { routeViewOf } from '../route-view';
import type { Session } from '../session';

export function registerRouting(session: Session): void {
  const { project } = session;
  const withIntent = (request: RouteRequest): RouteRequest => ({
    ...request,
    intent: knownIntents(project).of(request),
  });
  answerIntents(session);

  session.answer(messages.readRoutingSetup, () => ({
    ...routingScope(project),
    hosts: labelHosts(),
    usesEmbeddings: chosenEmbedder(session) !== undefined,
    agentHost: agentOf(session.settings.model),
  }));

  session.answer(messages.readListingDigest, (question) =>
    listingDigest(project, requestOf(session, question).host),
  );

  session.answer(messages.estimateRoute, async (question, signal) => {
    const embedder = question.withEmbeddings ? chosenEmbedder(session) : undefined;
    const engines = await chosenEngines(session, false, embedder);
    const routed = await route(project, withIntent(requestOf(session, question)), { engines, signal });
    if ('error' in routed) throw new UserError(routed.error.message);
    return routeViewOf(routed);
  });

  session.answer(messages.routeWithModel, async ({ runs, ...question }, signal) => {
    // Only a shortlist depends on the ranking, so an embedding model that is down stops nothing else.
    const embedder = question.strategy === 'shortlist' ? chosenEmbedder(session) : undefined;
    const engines = await chosenEngines(session, true, embedder);
    const onRun = (finished: number): void => session.notify(messages.routeProgress, finished);
    const asked = requestOf(session, question);
    const request = question.strategy === 'shortlist' ? withIntent(asked) : asked;
    const routed = await route(project, request, { engines, runs, signal, onRun });
    if (!('error' in routed)) return routeViewOf(routed);
    return { failure: routed.error.message, transcripts: routed.transcripts.slice(-2) };
  });

  session.answer(messages.addRoutingCase, ({ query, history, expectedUri, arguments: values }) => {
    const request = { query: query.trim(), history: parseTurns(history), arguments: values };
    const { change, warnings } = testOfRequest(project, request, expectedUri && pathOf(expectedUri));
    return { ...session.checkedEditOf([change]), warnings };
  });
}

function answerIntents(session: Session): void {
  const { project, intentsChanged } = session;
  session.answer(messages.restateRequest, async (question, signal) => {
    await writeIntent(requestOf(session, question), await chosenEngines(session, true), signal);
    intentsChanged.fire();
  });
  session.answer(messages.planTestIntents, () => planIntents(project));
  session.answer(messages.writeTestIntents, async ({ save }, signal) => {
    const engines = await chosenEngines(session, true);
    // The batches before a failure or a cancel are kept.
    return writeIntents(project, { engines, save, signal }).finally(() => void intentsChanged.fire());
  });
}

function requestOf(
  { settings }: Session,
  { query, history, host, strategy }: messages.RouteQuestion,
): RouteRequest {
  return {
    query: query.trim(),
    history: parseTurns(history),
    host: agentOf(settings.model) ?? host,
    strategy,
  };
}
