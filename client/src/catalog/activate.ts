import type { Feature } from '../feature';

export const activateCatalog: Feature = () => {};
