import type { Feature } from '../feature';

export const activateTuning: Feature = () => {};
