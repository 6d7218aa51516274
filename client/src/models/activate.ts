import type { Feature } from '../feature';

export const activateModels: Feature = () => {};
