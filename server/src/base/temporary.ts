import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';

/** The folder is gone once `use` has ended. */
export async function inTemporaryFolder<Result>(
  prefix: string,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), prefix));
  return use(folder).finally(() => fs.rm(folder, { recursive: true, force: true, maxRetries: 5 }));
}
