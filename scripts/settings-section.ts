import { SETTINGS } from '../server/src/lsp/settings';

/** What package.json holds under `contributes.configuration.properties`. */
export function settingsSection(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(SETTINGS).flatMap(([section, settings]) =>
      Object.entries<{ default: unknown }>(settings).map(([name, setting]) => [
        `skilldesk.${section}.${name}`,
        {
          type: typeof setting.default,
          scope: 'machine',
          markdownDescription: `%setting.${section}.${name}%`,
          ...setting,
        },
      ]),
    ),
  );
}
