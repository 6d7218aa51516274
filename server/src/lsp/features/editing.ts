import type { Feature } from '../session';

export const editing: Feature = { register() {} };
