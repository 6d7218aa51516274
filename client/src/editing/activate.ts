import type { Feature } from '../feature';

export const activateEditing: Feature = () => {};
