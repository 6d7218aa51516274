import type { Feature } from '../session';

export const tuning: Feature = { register() {} };
