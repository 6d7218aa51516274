import * as l10n from '@vscode/l10n';
import { resolveWithin } from '../base/confined';
import { parentOf } from '../base/paths';
import type { Location } from '../base/source';
import { entryOf, isJsonObject, nodeAt, stringOf, valueOf } from '../formats/node';
import type { DataDocument, DataNode, JsonObject } from '../formats/node';
import { parseData } from '../formats/parse';
import type { Config } from './config';
import { derivedFrom } from './derived';
import type { Registry } from './registry';
import { boundaryOf } from './roots';

/** The JSON Schema that `require.frontmatter` holds or points to, or why there is none to use. */
export type TeamSchema = { readonly declaredAt: Location } & (
  | { readonly document: DataDocument; readonly node: DataNode; readonly schema: JsonObject }
  | { readonly fault: string; readonly schema?: undefined }
);

export function teamSchemaOf(registry: Registry, config: Config): TeamSchema | undefined {
  return config.require.frontmatter && config.document ? schemaAt(registry, config.document) : undefined;
}

const schemaAt = derivedFrom(
  'layout',
  ({ workspace, roots }, config: DataDocument): TeamSchema | undefined => {
    const entry = entryOf(nodeAt(config.root, 'require'), 'frontmatter');
    if (!entry) return undefined;
    const declaredAt = { source: config.source, span: entry.keySpan };
    const written = stringOf(entry.value);
    let [document, node]: [DataDocument, DataNode | undefined] = [config, entry.value];
    if (written !== undefined) {
      const folder = parentOf(config.source.path);
      const path = resolveWithin(workspace, boundaryOf({ roots }, folder), folder, written);
      const source = path === undefined ? undefined : workspace.read(path);
      if (!source) return { declaredAt, fault: l10n.t('There is no file {0} in the project.', written) };
      document = parseData(source);
      node = document.root;
      const [fault] = document.faults;
      if (fault) return { declaredAt, fault: l10n.t('{0} does not parse: {1}', written, fault.message) };
    }
    const schema = node && valueOf(node);
    return node && isJsonObject(schema)
      ? { declaredAt, document, node, schema }
      : { declaredAt, fault: l10n.t('A JSON Schema is a map of keys and values.') };
  },
);
