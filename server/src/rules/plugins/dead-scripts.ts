import * as l10n from '@vscode/l10n';
import { nodesIn, stringOf } from '../../formats/node';
import type { ProjectFile } from '../../project/files';
import type { Registry } from '../../project/registry';
import { narrow } from '../../skill/mention';
import { livePath } from '../../skill/plugins/manifest';
import { BUILT } from '../body/plugin-references';
import type { Problem } from '../rule';

/** Only scripts: settings and data are often written after the install. */
const SCRIPT =
  /(?<=\$\{?(?:CLAUDE_PLUGIN_ROOT|extensionPath)\}?"?\/)[\w./-]{1,200}\.(?:py|sh|bash|[cm]?[jt]s|rb|ps1|cmd)(?![\w/*$-]|\.\w)/g;
/** The command asks whether the file is there, or gets by without it. */
const GUARDED = /(?:\[|\btest) +(?:! +)?-[efrx] |\|\|/;

/** The scripts that a plugin's hooks and servers start, but that it does not hold. */
export function deadScripts(file: ProjectFile, { workspace }: Registry): Problem[] {
  const { source, document } = file;
  const isOwnManifest = file.kind === 'plugin-manifest' && file.manifest.role === 'plugin';
  const folder = file.kind === 'plugin-config' ? file.folder : isOwnManifest && file.manifest.folder;
  if (!folder || !document || document.faults.length > 0) return [];
  return [...nodesIn(document.root)].flatMap((node) => {
    const command = stringOf(node) ?? '';
    return [...new Set(GUARDED.test(command) ? [] : command.match(SCRIPT))]
      .filter((path) => !BUILT.test(path) && !livePath(workspace, folder, path))
      .map((path) => ({
        source,
        span: narrow(source, node.span, path),
        severity: 'warning' as const,
        message: l10n.t(
          'The plugin has no {0}, so the hook or server that runs it fails. Add the file, or correct the path.',
          path,
        ),
      }));
  });
}
