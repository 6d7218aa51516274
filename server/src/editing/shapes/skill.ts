import { FRONTMATTER_KEYS, type SkillKey } from '../../hosts/keys';
import { CONTRACT_KEYS } from '../../skill/contract';
import { nodeAt, type DataNode } from '../../formats/node';
import { propertiesOf } from '../../formats/schema/flatten';
import { POLICY_KEYS } from '../../skill/policy';
import { nameOf, parentOf } from '../../base/paths';
import { pathShape, skillSuggestions } from './names';
import { contractShape } from './schema';
import { choiceOf, mapOf, oneOrMore, type Suggestion, type ShapeContext, type Shape } from './shape';
import { withTeamKeys } from './team';

const CONTRACT_FILE = /^(?!manifest\.|workflow\.).*\.(json|ya?ml)$/i;

/** Frontmatter or a manifest. The keys that a target host reads come first. */
export function skillShape(context: ShapeContext, keys: ReadonlyMap<string, SkillKey>): Shape {
  const { registry, source, skill } = context;
  const targets = skill ? registry.targetsOf(skill) : [];
  const isRead = ({ hosts }: SkillKey): number => Number(hosts.some((host) => targets.includes(host)));
  const folder = parentOf(source.path);
  const ownName = (): Shape => choiceOf([skill?.folderName ?? nameOf(folder)]);
  const contract =
    (key: string) =>
    (map: DataNode | undefined): Shape => ({
      ...pathShape(context, skill ?? { folder, boundary: folder }, CONTRACT_FILE),
      ...contractShape(source, nodeAt(map, key)),
    });

  const shape = mapOf(
    [...keys.values()].sort((a, b) => isRead(b) - isRead(a)),
    {
      ...Object.fromEntries(Object.keys(CONTRACT_KEYS).map((key) => [key, contract(key)])),
      name: ownName,
      id: ownName,
      'allowed-tools': () => toolsShape(keys.get('allowed-tools')),
      'disallowed-tools': () => toolsShape(keys.get('disallowed-tools')),
      group: () =>
        choiceOf([...new Set(registry.skills.flatMap((other) => (other !== skill && other.group) || []))]),
      dependencies: () => dependenciesShape(context),
      fallback: () => ({ suggestions: () => skillSuggestions(context) }),
      limits: () => limitsShape(context),
    },
  );
  return keys === FRONTMATTER_KEYS ? withTeamKeys(context, shape) : shape;
}

/** One limit, or a list of them. */
function limitsShape({ skill }: ShapeContext): Shape {
  const per = (): Shape => choiceOf(Object.keys(propertiesOf(skill?.parameters ?? {})));
  const limit = mapOf(POLICY_KEYS.limits.keys ?? [], { per });
  return { ...limit, child: (step, node) => (typeof step === 'number' ? limit : limit.child?.(step, node)) };
}

/** A list, or several tools in one text. */
function toolsShape(key: SkillKey | undefined): Shape {
  return oneOrMore({
    suggestions(typed) {
      if (typed.lastIndexOf('(') > typed.lastIndexOf(')')) return [];
      const kept = Math.max(typed.lastIndexOf(' '), typed.lastIndexOf(',')) + 1;
      return (key?.suggestions ?? []).map((value) => ({ value, kind: 'value', kept }));
    },
  });
}

function dependenciesShape(context: ShapeContext): Shape {
  return oneOrMore({
    suggestions(typed): Suggestion[] {
      const kept = /^skill:/.exec(typed)?.[0].length;
      const skills = skillSuggestions(context);
      if (kept) return skills.map((suggestion) => ({ ...suggestion, kept }));
      const named = context.registry.skills.flatMap((other) =>
        other === context.skill ? [] : other.dependencies,
      );
      const configs = new Set(named.map(({ text }) => text).filter((text) => text.startsWith('config:')));
      return [
        ...skills.map((suggestion) => ({ ...suggestion, value: `skill:${suggestion.value}` })),
        ...Array.from(configs, (value): Suggestion => ({ value, kind: 'value' })),
      ];
    },
    // With a space after the colon, the item is a map.
    child: (step) => (step === 'skill' ? { suggestions: () => skillSuggestions(context) } : undefined),
  });
}
