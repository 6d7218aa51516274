import type { Feature } from '../session';

export const history: Feature = { register() {} };
