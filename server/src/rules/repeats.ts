import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import type { Location } from '../base/source';
import { sentences } from './consequence';
import type { Finding, Related, Repeats } from './finding';
import type { Problem } from './rule';

/** No host fails on these. Where many skills share one, it is the project's convention, and one decision settles all. */
const CONVENTIONS = ['name-format', 'name-mismatch', 'body-size', 'description-tokens'];
const MAX_OF_A_CONVENTION = 5;
const MAX_RELATED = 20;
/** More places than this are silenced and compared as one, since each would be looked at by itself. */
const MAX_PLACES = 2000;

export function alsoAt(places: readonly Location[]): Related[] {
  return places
    .slice(0, MAX_RELATED)
    .map(({ source, span }) => ({ source, span, message: l10n.t('Also here') }));
}

/** One problem for all the places, or none if there are none. */
export function together<Place extends Location>(
  places: readonly Place[],
  report: (first: Place, others: readonly Place[]) => Problem,
): Problem[] {
  const problemOf = (some: readonly Location[]): Problem => {
    const [first, ...others] = some as [Place, ...Place[]];
    const problem = report(first, others);
    const isDivisible = others.length > 0 && some.length <= MAX_PLACES;
    return isDivisible ? { ...problem, repeats: { places: some, only: problemOf } } : problem;
  };
  return places.length > 0 ? [problemOf(places)] : [];
}

/** The report of just the places that pass, if any does. */
export function narrowed<Report extends Location & { readonly repeats?: Repeats<Report> }>(
  report: Report,
  isKept: (place: Location) => boolean,
): Report | undefined {
  const { repeats } = report;
  if (!repeats) return isKept(report) ? report : undefined;
  const kept = repeats.places.filter(isKept);
  if (kept.length === repeats.places.length) return report;
  return kept.length > 0 ? repeats.only(kept) : undefined;
}

/** One finding for a habit: the first of the worst places, with the others beside it. */
export function asOne(problems: readonly Problem[]): Problem[] {
  const isAdvice = ({ severity }: Problem): number => Number(severity === 'info');
  const sorted = problems.toSorted((a, b) => isAdvice(a) - isAdvice(b));
  return together(sorted, (first, others) => {
    const causes = first.causes && [first, ...others].flatMap(({ causes = [] }) => causes);
    return { ...first, related: alsoAt(others), causes };
  });
}

/**
 * A report warns of each cause once, and gives the findings that only repeat it info. An editor has no use for this, as it
 * shows whichever file is open.
 */
export function warnOncePerCause(findings: readonly Finding[]): Finding[] {
  const firsts = new Map<string, Finding>();
  const repeatsOf = new Map<Finding, Finding[]>();
  const counts = new Map<string, number>();
  const causesOf = ({ rule, causes = [] }: Finding): readonly string[] => {
    if (!CONVENTIONS.includes(rule)) return causes;
    const count = (counts.get(rule) ?? 0) + 1;
    counts.set(rule, count);
    return count < MAX_OF_A_CONVENTION ? [] : [rule];
  };
  const levelled = findings.map((finding): Finding => {
    const causes = finding.severity === 'warning' ? causesOf(finding) : [];
    const fresh = causes.filter((cause) => !firsts.has(cause));
    for (const cause of fresh) firsts.set(cause, finding);
    const first = fresh.length === 0 && causes[0] && firsts.get(causes[0]);
    if (!first) return finding;
    // Each side of a pair already names the other.
    if (!first.related.some(({ source }) => source === finding.source))
      repeatsOf.set(first, [...(repeatsOf.get(first) ?? []), finding]);
    return { ...finding, severity: 'info' };
  });
  return levelled.map((finding) => withRepeats(finding, repeatsOf.get(finding)));
}

function withRepeats(finding: Finding, repeats: readonly Finding[] | undefined): Finding {
  if (!repeats) return finding;
  const note = l10n.t('The same problem is reported {0} elsewhere, as info.', plural.times(repeats.length));
  const related = [...finding.related, ...alsoAt(repeats)];
  return { ...finding, message: sentences(finding.message, note), related };
}
