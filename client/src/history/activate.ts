import type { Feature } from '../feature';

export const activateHistory: Feature = () => {};
