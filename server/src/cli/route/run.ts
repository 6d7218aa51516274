import fs from 'node:fs';
import { countUnwritable, intentsFor } from '../../api/intents';
import type { Project } from '../../api/project';
import { parseQueries, type QueryLine } from '../../api/queries';
import {
  isAsExpected,
  parseTurns,
  pluginNames,
  route,
  routingScope,
  spansPlugins,
  whyNotServed,
  type NotRouted,
  type Routed,
} from '../../api/route';
import type { HostId, RouteRequest, Strategy } from '../../api/types';
import { messageOf, UserError } from '../../base/faults';
import { noteMissingIntents } from '../intents';
import { noteLeftOut } from '../left-out';
import { enginesFrom, type ModelOptions } from '../model-options';
import { select } from '../selection';
import { EXIT, print, printable, printError } from '../terminal';
import { jsonLine } from './json';
import { textMiss, textReport, textSummary, textTrace } from './text';

export interface RouteFlags extends ModelOptions {
  readonly queries?: string;
  readonly history?: readonly string[];
  readonly host?: HostId;
  readonly plugin?: string;
  readonly strategy: Strategy;
  readonly intents?: boolean;
  readonly runs: number;
  readonly trace?: boolean;
  readonly format: 'text' | 'json';
}

/** `words` are the query, unless there is a file of them, and then the paths. Gives the exit code. */
export async function runRoute(words: readonly string[], options: RouteFlags): Promise<number> {
  const { queries: file, host, plugin, strategy, runs } = options;
  const requests: QueryLine[] =
    file === undefined ? [typedRequest(words[0], options)] : parseQueries(readText(file), file);
  const engines = await enginesFrom(options);
  const project = select(file === undefined ? words.slice(1) : words);
  noteLeftOut(project);
  if (routingScope(project).skillCount === 0)
    throw new UserError('There are no skills to route to. Name a folder that has some.');
  checkPlugin(project, plugin);

  const unstated = requests.filter(({ intent }) => !intent);
  if (options.intents) noteMissingIntents(countUnwritable(project, unstated, engines));
  const intents = await intentsFor(project, unstated, { engines, wanted: options.intents });

  const warned = new Set<string>();
  const warnOnce = (warning: string): void => {
    if (!warned.has(warning)) printError(printable(`warning: ${warning}`));
    warned.add(warning);
  };
  let exitCode: number = EXIT.passed;
  for (const { query, history, intent: given, expect } of requests) {
    const intent = options.intents === false ? undefined : (given ?? intents.of({ query, history }));
    const routed = await route(
      project,
      { query, history, intent, host, plugin, strategy },
      { engines, runs },
    );
    if ('error' in routed) {
      reportFailure(query, routed, options);
      exitCode = EXIT.errored;
      if (routed.affectsEveryQuery) break;
      continue;
    }
    report(query, routed, options);
    const reason = whyNotServed(project, routed, process.env);
    if (reason) warnOnce(`${reason} Until then, "serve" and the library leave this skill out of routing.`);
    if (routed.unloadable && !host) {
      warnOnce(routed.unloadable);
      if (expect !== undefined) exitCode = Math.max(exitCode, EXIT.failed);
    }
    if (expect !== undefined && !isAsExpected(project, routed, expect)) {
      printError(textMiss(query, routed, expect));
      exitCode = Math.max(exitCode, EXIT.failed);
    }
    if (routed.argumentsFailure) {
      printError(printable(`error: ${routed.argumentsFailure}`));
      exitCode = EXIT.errored;
    }
  }
  return exitCode;
}

function checkPlugin(project: Project, plugin: string | undefined): void {
  const names = pluginNames(project);
  if (plugin !== undefined && !names.includes(plugin)) {
    const remedy = names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'Leave out --plugin.';
    throw new UserError(`No plugin with skills is named "${plugin}" here. ${remedy}`);
  }
  if (plugin === undefined && spansPlugins(project, names))
    printError(`Routing as if all ${names.length} plugins were installed. For one alone, add --plugin NAME.`);
}

function typedRequest(query: string | undefined, { history = [] }: RouteFlags): RouteRequest {
  if (!query?.trim())
    throw new UserError('There is no request to route. Give one in quotes, or --queries FILE.');
  return { query, history: history.flatMap(parseTurns) };
}

// Not through the workspace: the user names this file, and it may be a pipe.
function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(file));
  } catch (error) {
    throw new UserError(
      error instanceof TypeError
        ? `${file} is not UTF-8. Save it again with UTF-8 encoding.`
        : `Could not read ${file} (${messageOf(error)}). Check the path.`,
    );
  }
}

function report(query: string, routed: Routed, { format, queries, trace = false }: RouteFlags): void {
  if (format === 'json') return print(jsonLine(query, routed, trace));
  print((queries === undefined ? textReport : textSummary)(query, routed));
  if (trace && routed.transcriptsOfAllRuns.length > 0) print(textTrace(routed.transcriptsOfAllRuns));
}

function reportFailure(query: string, { error, transcripts }: NotRouted, options: RouteFlags): void {
  const isOneOfMany = options.queries !== undefined;
  if (options.trace) printError(textTrace(transcripts));
  printError(printable(`error: ${isOneOfMany ? `"${query}": ` : ''}${error.message}`));
  // The line has no `skill`, so that no reader can take it for "no skill".
  if (isOneOfMany && options.format === 'json') print(JSON.stringify({ query, error }));
}
