import { defaultHost } from '../../catalog/catalog';
import { commitsOf, registryAt } from '../../project/git/baseline';
import { replay, type LoggedMove } from '../../tuning/replay';
import type { Project } from '../project';
import type { HostId } from '../types';
import type { UsageLogs } from './read';

export interface Replay {
  readonly requests: number;
  readonly moves: readonly LoggedMove[];
}

/** Which logged requests the offline ranking sends elsewhere than it does with the skills at a git ref. */
export async function replayAgainst(
  { registry }: Project,
  { sample }: UsageLogs,
  ref: string,
  host: HostId = defaultHost(registry),
): Promise<Replay> {
  const baseline = await registryAt(registry, await commitsOf(registry, ref));
  return { requests: sample.length, moves: await replay(sample, baseline, registry, host) };
}
