import * as l10n from '@vscode/l10n';
import type { Location } from '../base/source';
import type { Problem } from './rule';

// A rule that stops at a limit says so, at the first place that it left out.

export function uncheckedFrom(place: Location, limit: number): Problem {
  return {
    ...place,
    severity: 'warning',
    message: l10n.t(
      'This rule checks only {0} places in a file, so mistakes from here on are not reported. Split the file.',
      limit,
    ),
  };
}

/** The first problems, and a note in place of the rest. */
export function capped(problems: readonly Problem[], limit: number): readonly Problem[] {
  const next = problems[limit];
  if (!next) return problems;
  const message = l10n.t(
    'This mistake occurs more than {0} times, and those from here on are not listed. Correct the others to see them.',
    limit,
  );
  return [...problems.slice(0, limit), { source: next.source, span: next.span, severity: 'info', message }];
}
