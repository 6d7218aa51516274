import * as l10n from '@vscode/l10n';
import { derivedFrom } from '../../project/derived';
import type { ProjectFile } from '../../project/files';
import { hostsInstalling } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import type { ManifestFault, PluginManifest } from '../../skill/plugins/plugin';
import { labelsOf, sentences } from '../consequence';
import { replaceFix } from '../fixes';
import type { Problem } from '../rule';

const faultsOf = derivedFrom('layout', ({ workspace }, manifest: PluginManifest) =>
  manifest.document.faults.length > 0 ? [] : manifest.format.faultsIn(workspace, manifest),
);

/** The faults of one kind in a plugin's or a marketplace's manifest. */
export function manifestProblems(
  file: ProjectFile,
  registry: Registry,
  kind: ManifestFault['kind'],
): Problem[] {
  if (file.kind !== 'plugin-manifest') return [];
  const who = labelsOf(hostsInstalling(file.manifest.format));
  return faultsOf(registry, file.manifest)
    .filter((fault) => fault.kind === kind)
    .map(({ source, span, wrong, remedy, loses, replacement }) => ({
      source,
      span,
      severity: loses ? 'error' : 'warning',
      message: sentences(wrong, kind !== 'version' && consequence(loses, who), remedy),
      causes: kind === 'version' ? [source.path] : [],
      fixes: () => (replacement ? [replaceFix({ source, span }, replacement)] : []),
    }));
}

function consequence(loses: ManifestFault['loses'], who: string): string {
  if (loses === 'all') return l10n.t('{0} cannot load the plugin.', who);
  return loses
    ? l10n.t('{0} loads the plugin without it.', who)
    : l10n.t('{0} does not accept it as written.', who);
}
