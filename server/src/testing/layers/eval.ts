import * as l10n from '@vscode/l10n';
import type { Chat } from '../../engines/models/chat';
import { traced } from '../../engines/models/trace';
import { needsModel, PASSED, skipped, type Attempt } from '../attempt';
import type { EvalCase } from '../../skill/tests/case';
import { answer, type Task } from '../evals/answer';
import { expectationsOf, grade } from '../evals/judge';
import { filesOfCase, filesOfSkill } from '../evals/readable-files';
import type { Grade, Outcome } from '../result';

export async function testEval(attempt: Attempt, testCase: EvalCase): Promise<Outcome> {
  const { skill, context } = attempt;
  const { registry, options } = context;
  const { workspace } = registry;
  const { signal } = options;
  const model = context.engines.chat;
  if (testCase.needs) return needsTools(testCase.needs);
  if (!model) return needsModel();
  if (expectationsOf(testCase).length === 0)
    return skipped(l10n.t('This case expects nothing, so there is nothing to grade. Add "expectations".'));
  const caseFiles = filesOfCase(registry, skill, testCase);
  const [binary] =
    [...caseFiles].find(([, path]) => workspace.read(path)?.fault ?? !workspace.read(path)) ?? [];
  if (binary) return needsTools(l10n.t('"{0}" is not a text file', binary));

  const task = { prompt: testCase.prompt, caseFiles, workspace, signal };
  const { files: skillFiles, caveat } = filesOfSkill(registry, skill);
  const grades = await gradedAnswer(attempt, model, testCase, { ...task, skill, skillFiles });
  if (typeof grades === 'string') return needsTools(grades);
  attempt.note({ grades });
  const judged = judgeGrades(grades);
  const outcome = caveat ? { ...judged, message: `${judged.message}\n${caveat}`.trim() } : judged;
  if (grades.some(isUngraded) || !options.alsoWithoutSkill) return outcome;

  const withoutSkill = await gradedAnswer(attempt, model, testCase, { ...task, skillFiles: new Map() });
  const gain = {
    withSkill: shareMet(grades),
    withoutSkill: typeof withoutSkill === 'string' ? 0 : shareMet(withoutSkill),
  };
  return { ...outcome, gain };
}

/** The grades, or the name of a tool without which the model gave up. */
async function gradedAnswer(
  attempt: Attempt,
  model: Chat,
  testCase: EvalCase,
  task: Task,
): Promise<Grade[] | string> {
  const variant = task.skill ? '' : '-without-skill';
  const given = await answer(traced(model, attempt.record(`answer${variant}`)), task);
  if ('lacks' in given) return given.lacks;
  const { judge = model } = attempt.context.engines;
  return grade(traced(judge, attempt.record(`judge${variant}`)), testCase, given, task.signal);
}

/** One unmet expectation fails the case, whatever could not be graded beside it. */
function judgeGrades(grades: readonly Grade[]): Outcome {
  const ungraded = grades.filter(isUngraded);
  const unmet = grades.filter(({ passed }) => passed === false);
  const tally = { right: Number(unmet.length === 0), runs: 1 };
  if (unmet.length === 0) return ungraded[0] ? needsTools(ungraded[0].text) : { ...PASSED, tally };
  const message = [
    l10n.t('{0} of {1} expectations were not met.', unmet.length, grades.length),
    ...unmet.map(({ text, evidence }) => `✗ ${text} (${evidence})`),
    ...ungraded.map(({ text }) => l10n.t('Not graded, as it needs other tools: {0}', text)),
  ].join('\n');
  return { status: 'failed', message, tally };
}

function isUngraded({ passed }: Grade): boolean {
  return passed === null;
}

function shareMet(grades: readonly Grade[]): number {
  return grades.filter(({ passed }) => passed).length / grades.length;
}

function needsTools(what: string): Outcome {
  return skipped(l10n.t('This case needs a shell or other tools ({0}). Run it in a real agent.', what));
}
