import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import { hostThat } from '../../hosts/profiles';
import { entriesOf } from '../../formats/node';
import { skillPlus } from '../example';
import type { Rule } from '../rule';
import { misspeltKeys } from './keys';

const config = { 'skilldesk.yaml': 'hosts: [claude-api]\n' };

export const rejectedKey: Rule = {
  id: 'rejected-key',
  severity: 'error',
  summary: 'A target host rejects a key that is not in the standard.',
  explanation: `Local agents ignore keys that they do not know, but an upload to the Claude API or claude.ai is refused if
the frontmatter has any key beyond the standard's six. Keep your own keys under \`metadata\`. The rule runs only for
skills that target \`claude-api\`.`,
  examples: [
    {
      bad: { ...config, ...skillPlus('owner: travel') },
      good: { ...config, ...skillPlus('metadata:', '  owner: travel') },
    },
  ],
  *check({ skill, hosts }) {
    const document = skill.markdown?.frontmatter;
    const host = hostThat('rejectsUnknownKeys', hosts);
    if (!document || !host) return;
    const misspelt = new Map(misspeltKeys({ document, known: FRONTMATTER_KEYS }));
    for (const entry of entriesOf(document.root)) {
      if (misspelt.has(entry) || FRONTMATTER_KEYS.get(entry.key)?.hosts.includes(host.id)) continue;
      yield {
        source: document.source,
        span: entry.keySpan,
        message: l10n.t(
          '{1} rejects this skill: "{0}" is not a key of the standard. Move it under "metadata".',
          entry.key,
          host.label,
        ),
      };
    }
  },
};
