import { entriesOf, isNull, nodeAt, nodesIn, stringOf, type DataNode } from '../../formats/node';
import { typeOf } from '../../formats/keys';
import type { Skill } from '../../skill/skill';
import { dropped, type Dropped } from '../load-status';
import { fencedText, missingFences, parsed, type Parsing } from './fields';
import { parseAsLibyaml } from './libyaml';

const isText = (node: DataNode): boolean => isNull(node) || stringOf(node) !== undefined;
const isBoolean = (node: DataNode): boolean => typeOf(node) === 'boolean';

const TYPED_KEYS: Record<string, (node: DataNode) => boolean> = {
  'argument-hint': isText,
  'allowed-tools': (node) => (node.kind === 'list' ? node.items.every(isText) : isText(node)),
  'user-invocable': isBoolean,
  'disable-model-invocation': isBoolean,
};

/** Strict YAML with no second try. Frontmatter that is no map counts as having no keys. */
export function parseAsCopilotCli(skill: Skill): Parsing {
  const text = fencedText(skill, /^---[ \t]*\n((?:[^]*?\n)??)---[ \t]*(?:\n|$)/);
  if (text === undefined) return missingFences(skill);
  const document = parseAsLibyaml(text);
  if (!document) return dropped('invalid-yaml');
  for (const node of nodesIn(skill.markdown?.frontmatter?.root)) {
    const seen = new Set<string>();
    const repeated = entriesOf(node).find(({ key }) => seen.has(key) || !seen.add(key));
    if (repeated) return dropped('repeated-key', repeated.key);
  }
  return parsed(document.value);
}

/** Copilot CLI reads into a typed record, so a known key of the wrong type fails the file. */
export function wrongTypeIn({ markdown }: Skill): Dropped | undefined {
  const fails = (key: string, fits: (node: DataNode) => boolean): boolean => {
    const node = nodeAt(markdown?.frontmatter?.root, key);
    return node !== undefined && !fits(node);
  };
  if (fails('name', (node) => stringOf(node) !== undefined)) return dropped('name-not-text');
  if (fails('description', (node) => stringOf(node) !== undefined)) return dropped('description-not-text');
  const [key] = Object.entries(TYPED_KEYS).find(([name, fits]) => fails(name, fits)) ?? [];
  return key === undefined ? undefined : dropped('wrong-type', key);
}
