import { readWithin } from '../../base/confined';
import type { Workspace } from '../../base/workspace';
import type { ValueSpec } from '../../formats/keys';
import { parseData } from '../../formats/parse';
import { claudePlugins } from './claude';
import { codexPlugins } from './codex';
import { geminiExtensions } from './gemini';
import type { PluginFormat, PluginManifest } from './plugin';

export const PLUGIN_FORMATS: readonly PluginFormat[] = [claudePlugins, codexPlugins, geminiExtensions];

const FILES = PLUGIN_FORMATS.flatMap((format) => format.files.map((file) => ({ ...file, format })));

/** From the folder that each describes. */
export const MANIFEST_PATHS: readonly string[] = FILES.map(({ path }) => path);

/** What kind of manifest lies at the path, going by the path alone. */
export function manifestAt(
  path: string,
): (Omit<PluginManifest, 'document'> & { spec: ValueSpec }) | undefined {
  const file = path.endsWith('.json') ? FILES.find((each) => path.endsWith(`/${each.path}`)) : undefined;
  if (!file) return undefined;
  const { format, role, spec } = file;
  return { format, role, spec, folder: path.slice(0, -file.path.length - 1) || '/' };
}

export function readPluginManifest(
  workspace: Workspace,
  boundary: string,
  path: string,
): PluginManifest | undefined {
  const kind = manifestAt(path);
  const source = kind && readWithin(workspace, boundary, kind.folder, path);
  return source && { ...kind, document: parseData(source) };
}
