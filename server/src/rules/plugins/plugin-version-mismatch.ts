import * as l10n from '@vscode/l10n';
import { relativePath } from '../../base/paths';
import { manifestsOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import { declarationOf, mentionAt } from '../../skill/plugins/manifest';
import type { PluginManifest } from '../../skill/plugins/plugin';
import { replaceFix } from '../fixes';
import type { Problem, Rule } from '../rule';
import { marketplaceWith, pluginWith } from './example';
import { manifestProblems } from './manifest-faults';

const plugin = pluginWith({ version: '1.3.0' });

export const pluginVersionMismatch: Rule = {
  id: 'plugin-version-mismatch',
  severity: 'warning',
  summary: 'Two manifests give one plugin different versions.',
  explanation: `Claude Code goes by \`plugin.json\` and ignores the version in the marketplace's entry, so raising only that
one gives nobody an update. The manifests that one folder has for several hosts are compared too.`,
  examples: [
    {
      bad: { ...plugin, ...marketplaceWith({ version: '1.2.0' }) },
      good: { ...plugin, ...marketplaceWith({ version: '1.3.0' }) },
    },
  ],
  checkFile: (file, { registry }) => [
    ...manifestProblems(file, registry, 'version'),
    ...(file.kind === 'plugin-manifest' ? acrossHosts(registry, file.manifest) : []),
  ],
};

/** The folder's first manifest with a version sets the measure. */
function acrossHosts(registry: Registry, manifest: PluginManifest): Problem[] {
  if (manifest.role !== 'plugin') return [];
  const own = mentionAt(declarationOf(manifest), 'version');
  const [first] = manifestsOf(registry)
    .filter(({ role, folder }) => role === 'plugin' && folder === manifest.folder)
    .flatMap((other) => mentionAt(declarationOf(other), 'version') ?? []);
  if (!own || !first || own.text === first.text) return [];
  const message = l10n.t(
    '{0} says {1}, so users of different hosts see different versions. Make the two agree.',
    relativePath(manifest.folder, first.source.path),
    first.text,
  );
  return [{ source: own.source, span: own.span, message, fixes: () => [replaceFix(own, first.text)] }];
}
