import type { Feature } from '../session';

export const diagnostics: Feature = { register() {} };
