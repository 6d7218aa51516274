import { explainRule, listRules, type RuleSummary } from '../api/explain';
import { groupBy } from '../base/group-by';
import { paint, print } from './terminal';

export function printExplanation(id: string | undefined, format: 'text' | 'json'): void {
  if (id === undefined) {
    const rules = listRules();
    return print(format === 'json' ? JSON.stringify({ rules }, null, 2) : asTable(rules));
  }
  const { page, ...rule } = explainRule(id);
  print(format === 'json' ? JSON.stringify(rule, null, 2) : page);
}

function asTable(rules: readonly RuleSummary[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const row = ({ id, severity, summary }: RuleSummary): string =>
    `  ${id.padEnd(width)}  ${paint('dim', severity.padEnd('warning'.length))}  ${summary}`;
  return [...groupBy(rules, ({ group }) => group)]
    .map(([group, own]) => [paint('bold', group), ...own.map(row)].join('\n'))
    .join('\n\n');
}
