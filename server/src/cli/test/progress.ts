import type { RunOptions } from '../../api/types';
import { STOP_SIGNALS } from '../../base/process';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Draws a bar on a terminal, and turns Ctrl+C into a cancel that keeps what has finished. */
export async function withProgress<Result>(
  total: number,
  work: (events: Pick<RunOptions, 'signal' | 'onResult'>) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  let [done, failures] = [0, 0];
  const draw = (): void => {
    const bar = '█'.repeat(Math.floor(Math.min(done / total, 1) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    process.stderr.write(
      `${CLEAR_LINE}${bar} ${Math.min(done, total)}/${total}${failures > 0 ? ` ✗ ${failures}` : ''}`,
    );
  };
  const timer = process.stderr.isTTY && process.env.TERM !== 'dumb' && setInterval(draw, REDRAW_MS);
  for (const name of STOP_SIGNALS) process.once(name, cancel);
  try {
    return await work({
      signal: controller.signal,
      onResult({ status }) {
        done++;
        if (status === 'failed' || status === 'errored') failures++;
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
