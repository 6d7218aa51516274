import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeEach, onTestFinished, vi } from 'vitest';

// Replies are cached by the endpoint's address, and a later test's stub may get the same port.
beforeEach(() => {
  const cache = path.join(os.tmpdir(), `skilldesk-test-cache-${randomUUID()}`);
  vi.stubEnv('SKILLDESK_CACHE_DIR', cache);
  onTestFinished(() => fs.rmSync(cache, { recursive: true, force: true, maxRetries: 3 }));
});
