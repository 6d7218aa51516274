import { describe, expect, it } from 'vitest';
import { endpointOf, isModelChosen } from '../../../server/src/engines/models/endpoint';

describe('choosing an endpoint', () => {
  it.each([
    [{ provider: 'deepseek' }, 'https://api.deepseek.com/v1'],
    [{ baseUrl: ' HTTP://LocalHost:8080/v1/ ' }, 'http://localhost:8080/v1'],
    [{ provider: 'none', baseUrl: 'http://localhost/v1/chat/completions' }, 'http://localhost/v1'],
    [{ provider: 'anthropic', baseUrl: 'https://example.com' }, 'https://example.com/v1'],
  ])('spells %j as %s', (choice, baseUrl) => {
    expect(endpointOf({ ...choice, name: 'm' }).baseUrl).toBe(baseUrl);
  });

  it.each([
    [{ name: 'm' }, 'has no provider'],
    [{ provider: 'openia', name: 'm' }, 'no provider "openia"'],
    [{ provider: 'ollama' }, 'No model is named'],
    [{ baseUrl: 'localhost:8080', name: 'm' }, 'must start with http'],
    [{ baseUrl: 'https://me:secret@example.com', name: 'm' }, 'cannot hold a password'],
  ])('refuses %j', (choice, message) => {
    expect(() => endpointOf(choice)).toThrow(message);
  });

  it('takes the default settings for no model', () => {
    expect(isModelChosen({ provider: 'none', baseUrl: '', name: '' })).toBe(false);
  });
});
