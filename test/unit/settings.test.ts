import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { settingsSection } from '../../scripts/settings-section';

const { properties } = manifest.contributes.configuration;

test('the settings in package.json are what `npm run docs` writes', () => {
  expect(properties).toEqual(settingsSection());
});

test('a repository cannot choose a model, an endpoint or an interpreter', () => {
  const guarded = Object.entries(properties).filter(([name]) =>
    /^skilldesk\.(model|embeddings|scripts|evals)\./.test(name),
  );
  expect(new Set(guarded.map(([, { scope }]) => scope))).toEqual(new Set(['machine']));
});
