import * as l10n from '@vscode/l10n';
import { propertiesOf } from '../../formats/schema/flatten';
import { teamSchemaOf } from '../../project/team-schema';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import { verdict } from '../consequence';
import { narrowTo } from '../places';
import type { Rule } from '../rule';
import { keyedDocuments, misspeltKeys } from './keys';

export const misspeltKey: Rule = {
  id: 'misspelt-key',
  severity: 'warning',
  summary: 'A key is nearly, but not quite, one that hosts read.',
  explanation: `Hosts ignore a key that they do not know, so a slip such as \`allowed_tools\` or \`Description\` has no
effect and no message. Keys of your own are fine: only one that is close to a known key is reported, and only when that
key is absent. The fix is not applied by \`--fix\`, as it makes the key take effect.`,
  examples: [{ bad: skillPlus('allowed_tools: Read'), good: skillPlus('allowed-tools: Read') }],
  *check(context) {
    const ownKeys = propertiesOf(teamSchemaOf(context.registry, context.config)?.schema ?? {});
    for (const keyed of keyedDocuments(context.skill)) {
      for (const [{ key, keySpan }, meant] of misspeltKeys(keyed)) {
        if (Object.hasOwn(ownKeys, key) && !meant.isRequired) continue;
        const place = narrowTo({ source: keyed.document.source, span: keySpan }, key);
        const causes = { name: ['no-name'] as const, description: ['no-description'] as const }[meant.name];
        yield {
          ...place,
          ...verdict(context, causes ?? ['unknown-key'], {
            wrong: l10n.t('No host knows the key "{0}".', key),
            harmless: l10n.t('It has no effect.'),
            remedy: l10n.t('Did you mean "{0}"?', meant.name),
            otherwise: meant.hosts.some((host) => context.hosts.includes(host)) ? 'warning' : 'info',
          }),
          fixes: () => [replaceFix(place, meant.name)],
        };
      }
    }
  },
};
