import type { Feature } from '../session';

export const impact: Feature = { register() {} };
