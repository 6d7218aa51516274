import { setFlagsFromString } from 'node:v8';
import { enginesOf } from '../api/models';
import { Service } from '../api/serve/service';
import { UserError } from '../base/faults';
import { endChildrenOnExit, STOP_SIGNALS } from '../base/process';
import { serveHttp } from '../mcp/http';
import type { Endpoint } from '../mcp/server';
import { serveStdio } from '../mcp/stdio';
import { embedderFrom, type EmbeddingOptions } from './model-options';
import { scriptSettingsFrom, type ScriptFlags } from './script-options';
import { counted, fail, printable, printError } from './terminal';

/** An editor saves in several steps. */
const SETTLE_MS = 200;

export interface ServeFlags extends ScriptFlags, EmbeddingOptions {
  readonly http?: number;
  readonly bind: string;
  readonly allowOrigin?: readonly string[];
  readonly trace?: string;
  readonly timeout?: number;
}

/** A bundle of its own, so it ends its own children and knows its own errors. Resolves once it has stopped. */
export async function serve(paths: readonly string[], flags: ServeFlags): Promise<void> {
  endChildrenOnExit();
  // By default the heap may grow to four times what is in use, and a large process starts scripts slowly.
  setFlagsFromString('--heap-growing-percent=30');
  try {
    await serveUntilStopped(paths, flags);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    fail(error.message);
  }
}

async function serveUntilStopped(paths: readonly string[], flags: ServeFlags): Promise<void> {
  const { http: port, bind: address, allowOrigin: origins = [] } = flags;
  // It is taken out of the environment, where a skill could ask for it as configuration.
  const { SKILLDESK_SERVE_TOKEN: token, ...config } = process.env;
  let endpoint: Endpoint | undefined;
  const announce = setTimeout(() => {
    // A client that has gone needs no news.
    void Promise.allSettled(endpoint?.connections().map((each) => each.announceChanges()) ?? []);
  }, SETTLE_MS).unref();
  const service = new Service(paths, {
    cwd: process.cwd(),
    scripts: { ...scriptSettingsFrom(flags), config },
    engines: await enginesOf({ embedder: await embedderFrom(flags) }, { readKey: () => undefined }),
    timeoutSeconds: flags.timeout,
    trace: flags.trace,
    onChange: () => announce.refresh(),
    onWarning: warn,
  });
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => (stop = resolve));
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const count = await countSkills(service);
    endpoint = await (port === undefined
      ? serveStdio(service, stop)
      : serveHttp(service, { port, address, origins, token: token?.trim() }));
    printError(`Serving ${counted(count, 'skill')} on ${endpoint.url ?? 'stdio'}`);
    await stopped;
  } finally {
    await endpoint?.close();
    await service.close();
  }
}

/** Also says why any skill is unavailable. */
async function countSkills(service: Service): Promise<number> {
  const session = await service.session();
  const skills = await session.list().finally(() => session.close());
  for (const { unavailable } of skills) if (unavailable) warn(unavailable);
  return skills.filter(({ unavailable }) => !unavailable).length;
}

function warn(message: string): void {
  printError(`warning: ${printable(message)}`);
}
