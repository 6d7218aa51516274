import * as l10n from '@vscode/l10n';
import { entriesOf } from '../../formats/node';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import { hostThat } from '../../hosts/profiles';
import { textAt } from '../../base/source';
import { skillDescribed } from '../example';
import { replaceFix } from '../fixes';
import type { Rule } from '../rule';

export const dashesInFrontmatter: Rule = {
  id: 'dashes-in-frontmatter',
  severity: 'error',
  summary: 'Three hyphens inside the frontmatter end it early for Claude Code.',
  explanation: `\`---\` inside a value or a comment is valid YAML, but Claude Code ends the frontmatter there, even in the
middle of a line or inside quotes. It loses the rest of the value and every key below. Use a dash, or two hyphens.`,
  examples: [
    {
      bad: skillDescribed('Writes a packing list --- by season. Use when the user asks what to pack.'),
      good: skillDescribed('Writes a packing list — by season. Use when the user asks what to pack.'),
    },
  ],
  *check({ skill, hosts }) {
    const frontmatter = skill.markdown?.frontmatter;
    const host = hostThat('endsFrontmatterAtAnyDashes', hosts);
    if (!frontmatter?.closing || !host) return;
    const { source } = frontmatter;
    const dashes = /-{3,}/.exec(textAt(source, frontmatter.span));
    if (!dashes) return;
    const start = frontmatter.span.start + dashes.index;
    const place = { source, span: { start, end: start + dashes[0].length } };
    const lost = entriesOf(frontmatter.root).find(
      ({ key, value }) => value.span.end > start && FRONTMATTER_KEYS.get(key)?.hosts.includes(host.id),
    );
    yield {
      ...place,
      severity: lost ? 'error' : 'info',
      message: lost
        ? l10n.t(
            '{1} ends the frontmatter at these hyphens, so "{0}" is cut or lost. Use a dash or two hyphens.',
            lost.key,
            host.label,
          )
        : l10n.t(
            '{0} ends the frontmatter at these hyphens, and takes the rest for instructions. Use a dash or two hyphens.',
            host.label,
          ),
      fixes: () => [replaceFix(place, '—')],
    };
  },
};
