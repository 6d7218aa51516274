import type { Registry } from '../../project/registry';
import type { TestCase } from '../../skill/tests/case';
import { setupOf, type RunOptions } from '../../testing/options';
import { countRequests } from '../../testing/requests';
import { printable, printError } from '../terminal';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function announceRequests(registry: Registry, cases: readonly TestCase[], options: RunOptions): void {
  const { model } = setupOf(registry, options);
  const count = model === undefined ? 0 : countRequests(registry, cases, options);
  if (model && count > 0)
    printError(`Requests to ${printable(model)}: about ${count}, less any that are cached.`);
}

/** Draws a bar on a terminal, and turns Ctrl+C into a cancel that keeps what has finished. */
export async function withProgress<Result>(
  total: number,
  work: (events: Pick<RunOptions, 'signal' | 'onResult'>) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  let [done, troubled] = [0, 0];
  const draw = (): void => {
    const bar = '█'.repeat(Math.floor(Math.min(done / total, 1) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    process.stderr.write(
      `${CLEAR_LINE}${bar} ${Math.min(done, total)}/${total}${troubled > 0 ? ` ✗ ${troubled}` : ''}`,
    );
  };
  const timer = process.stderr.isTTY && process.env.TERM !== 'dumb' && setInterval(draw, REDRAW_MS);
  for (const name of STOP_SIGNALS) process.once(name, cancel);
  try {
    return await work({
      signal: controller.signal,
      onResult({ status }) {
        done++;
        if (status === 'failed' || status === 'errored') troubled++;
      },
    });
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, cancel);
    if (timer) {
      clearInterval(timer);
      process.stderr.write(CLEAR_LINE);
    }
  }
}
