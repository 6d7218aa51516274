import { unescape } from 'node:querystring';
import type { Json, JsonObject } from '../node';
import { derived } from '../../base/derived';
import { pathFromPointer, type Path } from './pointer';
import { subschemasOf } from './walk';

/** The address of a schema that has no `$id`. */
const UNNAMED = 'contract:/';

interface Addresses {
  /** What the references of each subschema are relative to. */
  readonly bases: Map<JsonObject | undefined, string>;
  /** By `$id` or anchor, in full. */
  readonly paths: Map<string, Path>;
}

/** What a reference written in `holder` points to; undefined for one that dangles or names another document. */
export function resolveRef(
  root: JsonObject,
  holder: JsonObject,
  ref: string,
): { readonly schema: Json; readonly path: Path } | undefined {
  const { bases, paths } = addressesIn(root);
  const [document, fragment] = addressOf(ref, bases.get(holder) ?? bases.get(root));
  const isPointer = fragment.startsWith('/');
  const start = paths.get(`${document}#${isPointer ? '' : fragment}`);
  if (!start) return undefined;
  const path = [...start, ...(isPointer && fragment !== '/' ? pathFromPointer(fragment) : [])];
  const schema = path.reduce<Json | undefined>(
    (parent, step) =>
      typeof parent === 'object' && parent && Object.hasOwn(parent, step)
        ? (parent as JsonObject)[step]
        : undefined,
    root,
  );
  return schema === undefined ? undefined : { schema, path };
}

const addressesIn = derived((root: JsonObject): Addresses => {
  const addresses: Addresses = { bases: new Map(), paths: new Map() };
  for (const { schema, path, parent } of subschemasOf(root)) {
    const { $id, $anchor, $dynamicAnchor } = schema;
    const [base, fragment] = addressOf(
      typeof $id === 'string' ? $id : '#',
      addresses.bases.get(parent?.schema),
    );
    addresses.bases.set(schema, base);
    for (const name of ['', fragment, $anchor, $dynamicAnchor])
      if (typeof name === 'string' && !addresses.paths.has(`${base}#${name}`))
        addresses.paths.set(`${base}#${name}`, path);
  }
  return addresses;
});

function addressOf(ref: string, base = UNNAMED): [document: string, fragment: string] {
  const [document = '', ...fragment] = ref.split('#');
  const absolute = document && URL.canParse(document, base) ? new URL(document, base).href : document;
  return [absolute || base, unescape(fragment.join('#'))];
}
