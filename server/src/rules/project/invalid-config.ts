import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import type { ValueType } from '../../hosts/keys';
import { DEFAULT_LIMITS, RULE_LEVELS } from '../../project/config';
import { entriesOf, itemsOf, nodeAt, writtenText, type DataNode } from '../../formats/node';
import { textAt, type SourceFile, type Span } from '../../base/source';
import { skillPlus } from '../example';
import { nameOfType, typeOf } from '../frontmatter/value-type';
import type { Problem, Rule } from '../rule';
import { unknownWord } from '../spelling';

const SETTINGS = ['hosts', 'exclude', 'rules', 'skills', 'limits', 'acceptedOverlaps'];
const MAX_LISTED = 10;

export const invalidConfig: Rule = {
  id: 'invalid-config',
  severity: 'warning',
  summary: '`skilldesk.yaml` has a key or a value that means nothing.',
  explanation: `A setting that Skilldesk cannot use keeps its default, so a slip would otherwise go unnoticed. Checked are the
keys, host ids, rule ids, levels, limits, and the shape of each value.`,
  examples: [
    {
      bad: { ...skillPlus(), 'skilldesk.yaml': 'hosts: [claude_code]\n' },
      good: { ...skillPlus(), 'skilldesk.yaml': 'hosts: [claude-code]\n' },
    },
  ],
  checkFile: ({ kind, document }, { ruleIds }) =>
    kind === 'config' && document?.faults.length === 0
      ? new ConfigReview(document.source, ruleIds).of(document.root)
      : [],
};

class ConfigReview {
  private readonly problems: Problem[] = [];

  constructor(
    private readonly source: SourceFile,
    private readonly ruleIds: readonly string[],
  ) {}

  of(root: DataNode | undefined): Problem[] {
    this.keys(root, SETTINGS);
    for (const host of this.texts(nodeAt(root, 'hosts'))) this.word(host, HOST_IDS);
    this.texts(nodeAt(root, 'exclude'));
    this.levels(nodeAt(root, 'rules'));
    this.type(nodeAt(root, 'skills'), 'map');
    for (const { value } of entriesOf(nodeAt(root, 'skills'))) {
      this.keys(value, ['rules']);
      this.levels(nodeAt(value, 'rules'));
    }
    this.limits(nodeAt(root, 'limits'));
    this.overlaps(nodeAt(root, 'acceptedOverlaps'));
    return this.problems;
  }

  private levels(node: DataNode | undefined): void {
    this.keys(node, this.ruleIds);
    for (const { value } of entriesOf(node)) this.word(value, RULE_LEVELS);
  }

  private limits(node: DataNode | undefined): void {
    this.keys(node, Object.keys(DEFAULT_LIMITS));
    for (const { value } of entriesOf(node)) {
      if (value.kind === 'scalar' && typeof value.value === 'number' && value.value >= 1) continue;
      this.report(
        value.span,
        l10n.t('A limit must be a number of at least 1, so this one is ignored. Write it in digits alone.'),
      );
    }
  }

  private overlaps(node: DataNode | undefined): void {
    this.type(node, 'list');
    for (const group of itemsOf(node).filter((item) => itemsOf(item).length < 2))
      this.report(
        group.span,
        l10n.t(
          'An accepted overlap needs two or more skills, so this one is ignored. Write it as [one-skill, other-skill].',
        ),
      );
  }

  /** A single value counts as a list of one. */
  private texts(node: DataNode | undefined): DataNode[] {
    const items = node?.kind === 'list' ? node.items : node ? [node] : [];
    for (const item of items) if (item.kind !== 'scalar') this.type(item, 'text');
    return items.filter((item) => writtenText(this.source, item) !== undefined);
  }

  private keys(node: DataNode | undefined, known: readonly string[]): void {
    this.type(node, 'map');
    for (const { key, keySpan } of entriesOf(node)) this.oneOf(keySpan, key, known);
  }

  private word(node: DataNode, known: readonly string[]): void {
    this.oneOf(node.span, writtenText(this.source, node) ?? textAt(this.source, node.span), known);
  }

  private oneOf(span: Span, written: string, known: readonly string[]): void {
    if (known.includes(written)) return;
    this.problems.push(
      unknownWord({ source: this.source, span }, written, known, {
        wrong: l10n.t('"{0}" means nothing here, so it is ignored.', written),
        remedy:
          known.length > MAX_LISTED
            ? l10n.t('Use the id that a finding shows.')
            : l10n.t('Use one of: {0}.', known.join(', ')),
      }),
    );
  }

  private type(node: DataNode | undefined, wanted: ValueType): void {
    const actual = node && typeOf(node);
    if (actual && actual !== wanted)
      this.report(
        node.span,
        l10n.t('This must be {0} but is {1}, so it is ignored.', nameOfType(wanted), nameOfType(actual)),
      );
  }

  private report(span: Span, message: string): void {
    this.problems.push({ source: this.source, span, message });
  }
}
