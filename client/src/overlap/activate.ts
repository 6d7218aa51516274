import type { Feature } from '../feature';

export const activateOverlap: Feature = () => {};
