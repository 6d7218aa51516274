import { nodeAt, valueOf, type DataNode, type JsonObject, type Entry } from '../../formats/node';
import { derived } from '../../base/derived';
import type { Skill } from '../../skill/skill';
import { textAt } from '../../base/source';
import { parsed, type Parsed } from './fields';

const DISPUTED = [
  // Tabs, control characters, and line ends that only some parsers know.
  /[^\n\r -~\xA0-\u2027\u202A-\uFEFE\uFF00-\uFFFD]|\r(?!\n)/,
  // Fences and directives.
  /---|^(\.\.\.|%)/m,
  // Anchors, aliases, tags and explicit keys.
  /(^ *|[:-] +|["']:|[,[{] *)[&*!?]/m,
  // Escaped surrogates, and block scalars that keep blank lines or state their indentation.
  /\\u[dD]|[|>]-?[+\d][-+\d]? *(#|$)/m,
];

/** All that a measured host reads to build its listing. */
const LISTING_KEYS = new Set(['name', 'description', 'when_to_use', 'disable-model-invocation', 'paths']);

/** Frontmatter that every host's parser reads alike, so that none of them needs to run. */
export const agreedFrontmatter = derived(findAgreement);

function findAgreement({ source, markdown }: Skill): Parsed | undefined {
  const frontmatter = markdown?.frontmatter;
  if (!frontmatter?.closing || frontmatter.opening.start > 0 || frontmatter.faults.length > 0)
    return undefined;
  const { root, span, closing } = frontmatter;
  const text = textAt(source, span);
  const metadata = nodeAt(root, 'metadata');
  const name = nodeAt(root, 'name');
  // Where the name is missing, Gemini CLI looks for one on every line.
  const isNameAgreed = name ? isText(name) : !/name\s*:/i.test(text);
  const isAgreed =
    root?.kind === 'map' &&
    !root.flow &&
    /^(\r?\n|$)/.test(source.text.slice(closing.end, closing.end + 2)) &&
    isNameAgreed &&
    isText(nodeAt(root, 'description')) &&
    (!metadata ||
      (metadata.kind === 'map' &&
        isText(nodeAt(metadata, 'short-description') ?? nodeAt(root, 'description')))) &&
    hasPlainKeys(root) &&
    !DISPUTED.some((pattern) => pattern.test(text));
  if (!isAgreed) return undefined;
  const fields: JsonObject = {};
  for (const { key, value } of root.entries) if (LISTING_KEYS.has(key)) fields[key] = valueOf(value);
  return parsed(fields);
}

/** Unquoted text that starts like a number may be a date or a time to an older parser. */
function isText(node: DataNode | undefined): boolean {
  if (node?.kind !== 'scalar' || typeof node.value !== 'string' || !node.value.trim()) return false;
  return node.style !== 'plain' || /^[A-Za-z(\xC0-\uFFFF]/.test(node.value);
}

function hasPlainKeys(node: DataNode): boolean {
  if (node.kind === 'scalar') return true;
  if (node.kind === 'list') return node.items.every(hasPlainKeys);
  const isPlain = ({ key, value }: Entry): boolean =>
    /^[A-Za-z$_\xC0-\uFFFF][^:]{0,100}$/.test(key) && hasPlainKeys(value);
  return (
    new Set(node.entries.map(({ key }) => key)).size === node.entries.length && node.entries.every(isPlain)
  );
}
