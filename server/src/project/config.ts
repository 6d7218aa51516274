import { DEFAULT_CONTEXT_TOKENS, isHostId, type HostId } from '../hosts/ids';
import {
  entriesOf,
  itemsOf,
  nodeAt,
  stringOf,
  writtenText,
  type DataDocument,
  type DataNode,
} from '../formats/node';
import { parseData } from '../formats/parse';
import type { SourceFile } from '../base/source';

export const CONFIG_FILE = 'skilldesk.yaml';

export const RULE_LEVELS = ['off', 'info', 'warning', 'error'] as const;
export type RuleLevel = (typeof RULE_LEVELS)[number];

export const DEFAULT_LIMITS = {
  descriptionTokens: 200,
  whenToUseCharacters: 250,
  bodyLines: 500,
  bodyTokens: 5000,
  bodyLinesMax: 800,
  workflowDepth: 10,
  contextTokens: DEFAULT_CONTEXT_TOKENS,
};
export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** What `skilldesk.yaml` says. A value that makes no sense keeps its default here, and a rule reports it. */
export interface Config {
  readonly document: DataDocument | undefined;
  readonly hosts: readonly HostId[] | undefined;
  /** Patterns in `.gitignore` syntax. */
  readonly exclude: readonly string[];
  readonly rules: ReadonlyMap<string, RuleLevel>;
  /** From `skills.<name>.rules`. */
  readonly rulesBySkill: ReadonlyMap<string, ReadonlyMap<string, RuleLevel>>;
  readonly limits: Limits;
  /** Each entry lists skills that may overlap one another. */
  readonly acceptedOverlaps: readonly (readonly string[])[];
}

export function readConfig(source: SourceFile | undefined): Config {
  const document = source && parseData(source);
  const at = (key: string): DataNode | undefined => nodeAt(document?.root, key);
  const texts = (node: DataNode | undefined): string[] =>
    (node?.kind === 'scalar' ? [node] : itemsOf(node)).flatMap(
      (item) => (source && writtenText(source, item)) ?? [],
    );
  const hosts = texts(at('hosts')).filter(isHostId);
  return {
    document,
    hosts: hosts.length > 0 ? hosts : undefined,
    exclude: texts(at('exclude')),
    rules: levelsIn(at('rules')),
    rulesBySkill: new Map(
      entriesOf(at('skills')).map(({ key, value }) => [key, levelsIn(nodeAt(value, 'rules'))]),
    ),
    limits: { ...DEFAULT_LIMITS, ...limitsIn(at('limits')) },
    acceptedOverlaps: itemsOf(at('acceptedOverlaps')).map(texts),
  };
}

export const DEFAULT_CONFIG = readConfig(undefined);

function levelsIn(node: DataNode | undefined): Map<string, RuleLevel> {
  const levels = new Map<string, RuleLevel>();
  for (const { key, value } of entriesOf(node)) {
    const level = RULE_LEVELS.find((known) => known === stringOf(value));
    if (level) levels.set(key, level);
  }
  return levels;
}

function limitsIn(node: DataNode | undefined): Record<string, number> {
  const limits: Record<string, number> = {};
  for (const key of Object.keys(DEFAULT_LIMITS)) {
    const limit = nodeAt(node, key);
    if (limit?.kind === 'scalar' && typeof limit.value === 'number' && limit.value >= 1)
      limits[key] = limit.value;
  }
  return limits;
}
