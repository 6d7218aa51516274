import type { Feature } from '../session';

export const testing: Feature = { register() {} };
