import type { Feature } from '../session';

export const catalog: Feature = { register() {} };
