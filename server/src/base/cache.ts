import envPaths from 'env-paths';

/** Outside every workspace, and safe to delete at any time. */
export function cacheFolder(): string {
  return process.env.SKILLDESK_CACHE_DIR || envPaths('skilldesk', { suffix: '' }).cache;
}
