import { entryOf, nodeAt, stringOf, type DataNode, type JsonObject } from '../../formats/node';
import type { Path } from '../../formats/schema/pointer';
import type { Contract, Skill } from '../../skill/skill';
import { firstLineIn, type Location, type SourceFile } from '../../base/source';
import { isGarbled } from '../places';

/** A contract that could be read. */
export interface WrittenContract extends Pick<Contract, 'role' | 'place' | 'declaredAt'> {
  readonly source: SourceFile;
  readonly node: DataNode;
  readonly schema: JsonObject;
}

export function writtenContracts(skill: Skill): WrittenContract[] {
  return skill.contracts.flatMap(({ document, node, schema, ...contract }) =>
    document && node && schema && !isGarbled(document, node.span)
      ? [{ ...contract, source: document.source, node, schema }]
      : [],
  );
}

/** Where a path into the contract's schema is written, in either form: the value if it is a scalar, else its key. */
export function placeAt(contract: WrittenContract, path: Path, part: 'key' | 'value' = 'value'): Location {
  const { source } = contract;
  let { node } = contract;
  let place = contract.declaredAt;
  let rest = path;
  if (node.kind === 'list') {
    const item = node.items.findLast((parameter) => stringOf(nodeAt(parameter, 'name')) === path[1]);
    const name = nodeAt(item, 'name');
    if (path[0] !== 'properties' || !item || !name) return place;
    [node, place, rest] = [item, { source, span: name.span }, path.slice(2)];
  }
  for (const step of rest) {
    const next = nodeAt(node, step);
    if (!next) return place;
    place = { source, span: entryOf(node, step)?.keySpan ?? firstLineIn(source, next.span) };
    node = next;
  }
  const isShort = node.kind === 'scalar' && node.span.end > node.span.start;
  return part === 'value' && isShort ? { source, span: node.span } : place;
}
