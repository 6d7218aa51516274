import type { HostId } from '../../hosts/ids';
import type { Exchange } from '../../engines/models/chat';
import { ModelError, type FailureKind } from '../../engines/models/errors';
import { repeatRoute, type RepeatedRoute } from '../../engines/routing/repeat';
import { parseTurns } from '../../engines/routing/turns';
import type { RouteRequest, Strategy } from '../../engines/routing/types';
import { UserError } from '../../base/faults';
import type { EmbeddingOptions } from '../embedding-options';
import { enginesFrom, type ModelOptions } from '../model-options';
import { select } from '../selection';
import { EXIT, print, printable, printError } from '../terminal';
import { jsonFailure, jsonLine } from './json';
import { readQueries } from './queries';
import { textReport, textSummary, textTrace } from './text';

export interface RouteCommandOptions extends ModelOptions, EmbeddingOptions {
  readonly queries?: string;
  readonly history?: readonly string[];
  readonly host?: HostId;
  readonly strategy: Strategy;
  readonly runs: number;
  readonly trace?: boolean;
  readonly format: 'text' | 'json';
}

/** After any other failure, the next query would fail in the same way. */
const FAILURES_OF_ONE_QUERY: readonly FailureKind[] = ['malformed', 'timeout', 'server', 'refused'];

/** `words` are the query, unless there is a file of them, and then the paths. Gives the exit code. */
export async function runRoute(words: readonly string[], options: RouteCommandOptions): Promise<number> {
  const { queries: file, host, strategy, runs } = options;
  const requests = file === undefined ? [typedRequest(words[0], options)] : readQueries(file);
  const { router } = await enginesFrom(options);
  const { registry } = select(file === undefined ? words.slice(1) : words);
  if (registry.skills.length === 0)
    throw new UserError('There are no skills to route to. Name a folder that has some.');

  let exitCode: number = EXIT.fine;
  for (const { query, history } of requests) {
    const request = { query, history, host, strategy };
    const trace: Exchange[] = [];
    try {
      report(query, await repeatRoute(router, registry, request, runs, { trace }), options);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      reportFailure(query, error, trace, options);
      exitCode = EXIT.unusable;
      if (!FAILURES_OF_ONE_QUERY.includes(error.kind)) break;
    }
  }
  return exitCode;
}

function typedRequest(query: string | undefined, { history = [] }: RouteCommandOptions): RouteRequest {
  if (!query?.trim())
    throw new UserError('There is no request to route. Give one in quotes, or --queries FILE.');
  return { query, history: history.flatMap(parseTurns) };
}

function report(
  query: string,
  repetition: RepeatedRoute,
  { format, queries, trace = false }: RouteCommandOptions,
): void {
  if (format === 'json') return print(jsonLine(query, repetition, trace));
  print((queries === undefined ? textReport : textSummary)(query, repetition));
  const exchanges = repetition.runs.flatMap((run) => run.trace);
  if (trace && exchanges.length > 0) print(textTrace(exchanges));
}

function reportFailure(
  query: string,
  error: ModelError,
  trace: Exchange[],
  options: RouteCommandOptions,
): void {
  const isOneOfMany = options.queries !== undefined;
  if (options.trace) printError(textTrace(trace));
  printError(printable(`error: ${isOneOfMany ? `"${query}": ` : ''}${error.message}`));
  if (isOneOfMany && options.format === 'json') print(jsonFailure(query, error));
}
