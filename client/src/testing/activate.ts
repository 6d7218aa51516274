import type { Feature } from '../feature';

export const activateTesting: Feature = () => {};
