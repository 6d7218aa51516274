import { expect, it, vi } from 'vitest';
import { scriptEnvironment } from '../../../server/src/runtime/environment';

it('gives a script no key of ours, even when it is named', () => {
  const passEnv = [
    'SKILLDESK_API_KEY',
    'SKILLDESK_EMBEDDING_API_KEY',
    'skilldesk_api_key',
    'WEATHER_API_KEY',
  ];
  for (const name of passEnv) vi.stubEnv(name, 'made-up');
  expect(passEnv.filter((name) => name in scriptEnvironment({ passEnv }))).toEqual(['WEATHER_API_KEY']);
});
