import { afterEach, vi } from 'vitest';

// Test files share a process, so none may leave a variable behind.
afterEach(() => vi.unstubAllEnvs());
