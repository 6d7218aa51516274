import * as l10n from '@vscode/l10n';
import { PASSED, skipped } from '../attempt';
import type { Grade, Outcome } from '../result';

/** One unmet expectation fails the case, whatever could not be graded beside it. */
export function outcomeOfGrades(grades: readonly Grade[], answeredBy: 'model' | 'agent'): Outcome {
  const ungraded = grades.filter(({ passed }) => passed === null);
  const unmet = grades.filter(({ passed }) => passed === false);
  const tally = { right: Number(unmet.length === 0), runs: 1 };
  if (unmet.length === 0) {
    if (!ungraded[0]) return { ...PASSED, tally };
    const { text } = ungraded[0];
    return answeredBy === 'model'
      ? needsTools(text)
      : skipped(
          l10n.t('The judge could not see the evidence for an expectation ({0}). Use an exact check.', text),
        );
  }
  const message = [
    l10n.t('{0} of {1} expectations were not met.', unmet.length, grades.length),
    ...unmet.map(({ text, evidence }) => `✗ ${text} (${evidence})`),
    ...ungraded.map(({ text }) => l10n.t('Not graded, as it needs other tools: {0}', text)),
  ].join('\n');
  return { status: 'failed', message, tally };
}

export function needsTools(what: string): Outcome {
  return skipped(
    l10n.t(
      'This case needs a shell or other tools ({0}). Run it in a real agent: name one with --eval-agent or the setting skilldesk.evals.agents.',
      what,
    ),
  );
}

export function partlyGraded(keys: readonly string[]): Outcome {
  return skipped(
    l10n.t(
      'Skilldesk cannot grade {0}, so this case does not count as passed, though its other expectations were met. Write what it means under "expectations" and remove the key.',
      keys.map((key) => `"${key}"`).join(', '),
    ),
  );
}

export function expectsNothing(): Outcome {
  return skipped(l10n.t('This case expects nothing, so there is nothing to grade. Add "expectations".'));
}

export function shareMet(grades: readonly Grade[]): number {
  return grades.filter(({ passed }) => passed).length / grades.length;
}
