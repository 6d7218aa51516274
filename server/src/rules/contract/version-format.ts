import * as l10n from '@vscode/l10n';
import valid from 'semver/functions/valid';
import { nodeAt } from '../../formats/node';
import { includesKind } from '../../hosts/profiles';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import { isAlteredNumber } from '../frontmatter/value-type';
import type { Rule } from '../rule';

export const versionFormat: Rule = {
  id: 'version-format',
  severity: 'warning',
  summary: 'A version is not semantic.',
  explanation: `Tools compare versions of the form major.minor.patch, such as \`1.4.0\`, to tell an update from a breaking
change. \`version\` and \`metadata.version\` both count. The standard itself allows any text, so this is a warning only
for skills of your own agent, and info for the rest.`,
  examples: [{ bad: skillPlus('version: "1.4"'), good: skillPlus('version: "1.4.0"') }],
  *check({ skill: { version, fields }, hosts }) {
    if (!version || (valid(version.text) && /^\d/.test(version.text))) return;
    const node = fields.get('version')?.value ?? nodeAt(fields.get('metadata')?.value, 'version');
    if (isAlteredNumber(version, node)) return;
    const [, major, minor = '0', patch = '0'] = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?$/i.exec(version.text) ?? [];
    const meant = major && [major, minor, patch].map(Number).join('.');
    const isBareJson =
      version.source.path.endsWith('.json') && node?.kind === 'scalar' && node.style === 'plain';
    yield {
      ...version,
      severity: includesKind(hosts, 'own-agent') ? 'warning' : 'info',
      message: l10n.t(
        '{0} is not a semantic version, so tools cannot compare it with others. Write three numbers, such as {1}.',
        version.text,
        meant ?? '1.0.0',
      ),
      fixes: () => (meant ? [replaceFix(version, isBareJson ? `"${meant}"` : meant)] : []),
    };
  },
};
