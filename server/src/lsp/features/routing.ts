import type { Feature } from '../session';

export const routing: Feature = { register() {} };
