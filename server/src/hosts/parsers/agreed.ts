import { nodeAt, valueOf, type DataNode } from '../../skill/data/node';
import type { Skill } from '../../skill/skill';
import { textAt } from '../../workspace/source';
import { parsed, type Parsed } from './fields';

const DISPUTED = [
  // Tabs, control characters, and line ends that only some parsers know.
  /[^\P{Cc}\r\n]|\r(?!\n)|[\u2028\u2029\uFEFF\uFFFE\uFFFF]/u,
  // Fences and directives.
  /---|^(\.\.\.|%)/m,
  // Anchors, aliases, tags and explicit keys.
  /(^ *|[:-] +|["']:|[,[{] *)[&*!?]/m,
  // Escaped surrogates, and block scalars that keep blank lines or state their indentation.
  /\\u[dD]|[|>]-?[+\d][-+\d]? *(#|$)/m,
];

const agreements = new WeakMap<Skill, Parsed | undefined>();

/** Frontmatter that every host's parser reads alike, so that none of them needs to run. */
export function agreedFrontmatter(skill: Skill): Parsed | undefined {
  if (!agreements.has(skill)) agreements.set(skill, findAgreement(skill));
  return agreements.get(skill);
}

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
  return isAgreed ? parsed(valueOf(root)) : undefined;
}

/** Unquoted text that starts like a number may be a date or a time to an older parser. */
function isText(node: DataNode | undefined): boolean {
  if (node?.kind !== 'scalar' || typeof node.value !== 'string' || !node.value.trim()) return false;
  return node.style !== 'plain' || /^[\p{L}(]/u.test(node.value);
}

function hasPlainKeys(node: DataNode): boolean {
  if (node.kind === 'scalar') return true;
  if (node.kind === 'list') return node.items.every(hasPlainKeys);
  return (
    new Set(node.entries.map(({ key }) => key)).size === node.entries.length &&
    node.entries.every(({ key, value }) => /^[\p{L}$_][^:]{0,100}$/u.test(key) && hasPlainKeys(value))
  );
}
