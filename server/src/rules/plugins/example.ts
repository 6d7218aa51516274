import { DESCRIPTION, NAME, skillWith } from '../example';
import type { ExampleFiles } from '../rule';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The plugin `travel` with one skill, and these further keys in its manifest. */
export function pluginWith(keys: object = {}, body = '', folder = 'skills/pack-list'): ExampleFiles {
  return {
    '.claude-plugin/plugin.json': json({ name: 'travel', ...keys }),
    ...skillWith([NAME, DESCRIPTION], body, folder),
  };
}

/** A marketplace that offers the plugin in its own folder, with these further keys in the entry. */
export function marketplaceWith(keys: object = {}): ExampleFiles {
  const plugins = [{ name: 'travel', source: './', ...keys }];
  return { '.claude-plugin/marketplace.json': json({ name: 'trips', owner: { name: 'Trips' }, plugins }) };
}
