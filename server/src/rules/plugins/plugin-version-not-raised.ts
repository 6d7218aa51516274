import * as l10n from '@vscode/l10n';
import { relativePath } from '../../base/paths';
import { derivedFrom } from '../../project/derived';
import type { Baseline } from '../../project/git/baseline';
import { declaredPluginsOf, pluginsOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import type { Plugin } from '../../skill/plugins/plugin';
import { editsOf } from '../history/edits';
import type { Rule } from '../rule';
import { pluginWith } from './example';

export const pluginVersionNotRaised: Rule = {
  id: 'plugin-version-not-raised',
  severity: 'warning',
  summary: 'What a plugin ships has changed since a git ref, but its version has not.',
  explanation: `Checked only by \`skilldesk check --against REF\`, and only for a plugin that has a version.

Hosts keep an installed plugin until its version changes, so an edit under the old number reaches nobody. A skill,
command or agent that was edited, added or removed counts. A skill's tests and changelog do not.`,
  examples: [
    {
      committed: pluginWith({ version: '1.2.0' }, 'Ask how long the trip is.'),
      bad: pluginWith({ version: '1.2.0' }, 'Ask about the weather too.'),
      good: pluginWith({ version: '1.3.0' }, 'Ask about the weather too.'),
    },
  ],
  *checkFile({ kind, source }, { registry, baseline }) {
    if (kind !== 'plugin-manifest' || !baseline) return;
    for (const plugin of pluginsOf(registry)) {
      const { version, name, folder, format, isDeclared } = plugin;
      if (!isDeclared || version?.source.path !== source.path) continue;
      const before = pluginsOf(baseline.registry).find(
        (old) => old.format === format && old.folder === folder && old.name === name,
      );
      const changed = before?.version?.text === version.text && changeIn(registry, baseline, plugin, before);
      if (!changed) continue;
      const message = l10n.t(
        '{0} has changed since {1}, but the version of the plugin "{2}" is still {3}, so its users get no update. Raise it.',
        relativePath(folder, changed),
        baseline.ref,
        name,
        version.text,
      );
      yield { source: version.source, span: version.span, message };
    }
  },
};

/** The first file that differs for the plugin's users. */
function changeIn(
  registry: Registry,
  baseline: Baseline,
  plugin: Plugin,
  before: Plugin,
): string | undefined {
  const [now, then] = [filesOf(registry, plugin), filesOf(baseline.registry, before)];
  const cameOrWent = [...now, ...then].find((file) => !now.has(file) || !then.has(file));
  if (cameOrWent) return cameOrWent;
  for (const skill of registry.skills.filter(({ file }) => now.has(file))) {
    const edits = editsOf({ skill, registry, baseline });
    if (edits) return `${skill.folder}/${edits.file}`;
  }
  return baseline.changedFiles.find((file) => now.has(file));
}

/** Of its skills, commands and agents. */
const filesOf = derivedFrom('skills', (registry, plugin: Plugin): ReadonlySet<string> => {
  const skills = registry.skills.filter((skill) => declaredPluginsOf(registry, skill).includes(plugin));
  return new Set([...skills, ...plugin.commands, ...plugin.agents].map(({ file }) => file));
});
