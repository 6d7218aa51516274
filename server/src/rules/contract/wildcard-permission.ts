import * as l10n from '@vscode/l10n';
import { nodesIn, writtenText } from '../../formats/node';
import { skillPlus } from '../example';
import type { Rule } from '../rule';

// `*`, `network:*` and `file:read:/**`, but not `network:*.example.com` or `file:/data/*`.
const WILDCARD = /^(?:[\w-]+ ?[:.] ?)*(?:\/?\*[*/:.]*|all|any)$|^\*:/i;

export const wildcardPermission: Rule = {
  id: 'wildcard-permission',
  severity: 'warning',
  summary: 'A permission is a wildcard.',
  explanation: `\`*\` or \`network:*\` lets a skill reach everything, so a mistake or an injected instruction can too, and a
reviewer cannot tell what the skill needs. Name each resource. A pattern within a domain or a folder is not reported.`,
  examples: [
    {
      bad: skillPlus('permissions: ["network:*"]'),
      good: skillPlus('permissions: ["network:forecast_service"]'),
    },
  ],
  *check({ skill }) {
    const field = skill.fields.get('permissions');
    if (!field) return;
    for (const node of nodesIn(field.value)) {
      const text = writtenText(field.source, node)?.trim();
      if (!text || text.length > 100 || !WILDCARD.test(text)) continue;
      yield {
        source: field.source,
        span: node.span,
        message: l10n.t(
          '"{0}" grants everything of its kind, so nothing limits the skill. Name what it needs.',
          text,
        ),
      };
    }
  },
};
