import type { Feature } from '../session';

export const overlap: Feature = { register() {} };
