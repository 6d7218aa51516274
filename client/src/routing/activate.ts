import type { Feature } from '../feature';

export const activateRouting: Feature = () => {};
