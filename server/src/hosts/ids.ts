import { PROFILES } from './profiles';

export type HostId = (typeof PROFILES)[number]['id'];

export const HOST_IDS: readonly HostId[] = PROFILES.map(({ id }) => id);

export const DEFAULT_CONTEXT_TOKENS = 200_000;
