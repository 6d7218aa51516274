import { RULE_GROUPS, RULES } from '../server/src/rules/all';
import { blocksOfPage } from '../server/src/rules/page';
import type { Rule } from '../server/src/rules/rule';

const NOTICE = '<!-- Written by `npm run docs` from server/src/rules. Edit the rule, not this page. -->';

/** The contents of docs/rules, by file name. */
export function rulePages(): Record<string, string> {
  return {
    'README.md': table(),
    ...Object.fromEntries(RULES.map((rule) => [`${rule.id}.md`, pageOf(rule)])),
  };
}

function table(): string {
  const groups = Object.entries(RULE_GROUPS).flatMap(([heading, rules]) => [
    `## ${heading}`,
    [
      '| Rule | Usual level | Reports |',
      '|---|---|---|',
      ...rules.map(({ id, severity, summary }) => `| [${id}](${id}.md) | ${severity} | ${summary} |`),
    ].join('\n'),
  ]);
  return page('Rules', "A finding's level follows from the harm in the skill's target hosts.", ...groups);
}

function pageOf(rule: Rule): string {
  return page(rule.id, ...blocksOfPage(rule), '[All rules](README.md)');
}

function page(title: string, ...blocks: string[]): string {
  return `${[NOTICE, `# ${title}`, ...blocks].join('\n\n')}\n`;
}
