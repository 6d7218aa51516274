import { UserError } from '../base/faults';
import { closestTo } from '../formats/closest';
import { RULE_GROUPS, RULES } from '../rules/all';
import { blocksOfPage } from '../rules/page';
import type { Rule } from '../rules/rule';

export interface RuleSummary extends Pick<Rule, 'id' | 'severity' | 'summary'> {
  readonly group: string;
}

interface RuleExplanation extends Pick<Rule, 'id' | 'severity' | 'summary' | 'explanation' | 'examples'> {
  /** All of it as Markdown. */
  readonly page: string;
}

export function listRules(): RuleSummary[] {
  return Object.entries(RULE_GROUPS).flatMap(([group, rules]) =>
    rules.map(({ id, severity, summary }) => ({ id, severity, summary, group })),
  );
}

export function explainRule(written: string): RuleExplanation {
  const rule = RULES.find(({ id }) => id === written);
  if (!rule) {
    const ids = RULES.map(({ id }) => id);
    const meant = closestTo(written, ids) ?? ids.find((id) => written && id.includes(written));
    throw new UserError(
      `There is no rule "${written}". ${meant ? `Did you mean "${meant}"? ` : ''}"skilldesk explain" lists them all.`,
    );
  }
  const { id, severity, summary, explanation, examples } = rule;
  const page = [`# ${id}`, ...blocksOfPage(rule)].join('\n\n');
  return { id, severity, summary, explanation, examples, page };
}
