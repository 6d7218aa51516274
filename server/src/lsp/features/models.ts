import type { Feature } from '../session';

export const models: Feature = { register() {} };
