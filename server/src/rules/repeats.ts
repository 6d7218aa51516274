import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import { sentences } from './consequence';
import type { Finding } from './finding';

const PAIR_RULES = ['description-overlap', 'duplicate-name'];
const MAX_RELATED = 20;

/**
 * A report warns of each cause once, and gives the findings that only repeat it info. An editor has no use for this, as it
 * shows whichever file is open.
 */
export function warnOncePerCause(findings: readonly Finding[]): Finding[] {
  const firsts = new Map<string, Finding>();
  const repeatsOf = new Map<Finding, Finding[]>();
  const levelled = findings.map((finding): Finding => {
    const causes = finding.severity === 'warning' ? causesOf(finding) : [];
    const fresh = causes.filter((cause) => !firsts.has(cause));
    for (const cause of fresh) firsts.set(cause, finding);
    const first = fresh.length === 0 && causes[0] && firsts.get(causes[0]);
    if (!first) return finding;
    // Each side of a pair already names the other.
    if (finding.causes) repeatsOf.set(first, [...(repeatsOf.get(first) ?? []), finding]);
    return { ...finding, severity: 'info' };
  });
  return levelled.map((finding) => withRepeats(finding, repeatsOf.get(finding)));
}

function causesOf({ rule, causes = [], source, related: [other] }: Finding): readonly string[] {
  return PAIR_RULES.includes(rule) && other
    ? [[rule, ...[source.path, other.source.path].sort()].join('\n')]
    : causes;
}

function withRepeats(finding: Finding, repeats: readonly Finding[] | undefined): Finding {
  if (!repeats) return finding;
  const places = repeats
    .slice(0, MAX_RELATED)
    .map(({ source, span }) => ({ source, span, message: l10n.t('Also here') }));
  return {
    ...finding,
    message: sentences(
      finding.message,
      l10n.t('The same problem is reported {0} elsewhere, as info.', plural.times(repeats.length)),
    ),
    related: [...finding.related, ...places],
  };
}
