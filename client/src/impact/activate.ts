import type { Feature } from '../feature';

export const activateImpact: Feature = () => {};
