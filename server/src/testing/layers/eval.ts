import * as l10n from '@vscode/l10n';
import type { Chat } from '../../engines/models/chat';
import { traced } from '../../engines/models/trace';
import { needsModel, needsTrust, type Attempt } from '../attempt';
import type { EvalCase } from '../../skill/tests/case';
import { answer, type Task } from '../evals/answer';
import { checkPatterns, gradeExactly } from '../evals/exact';
import { expectationsOf, grade } from '../evals/judge';
import { expectsNothing, needsTools, outcomeOfGrades, partlyGraded, shareMet } from '../evals/outcome';
import { filesOfCase, filesOfSkill } from '../evals/readable-files';
import type { Grade, Outcome } from '../result';
import { evalAgentsOf, testEvalInAgents } from './agent-eval';

export async function testEval(attempt: Attempt, testCase: EvalCase): Promise<Outcome> {
  const outcome = await runEval(attempt, testCase);
  return outcome.status === 'passed' && testCase.ungradedKeys ? partlyGraded(testCase.ungradedKeys) : outcome;
}

async function runEval(attempt: Attempt, testCase: EvalCase): Promise<Outcome> {
  const { skill, context } = attempt;
  const { registry, options } = context;
  const { workspace } = registry;
  const { signal } = options;
  const model = context.engines.chat;
  const agents = evalAgentsOf(context.engines, options);
  if (agents.length > 0) return testEvalInAgents(attempt, testCase, agents);
  if (context.engines.evalAgents && !model) return needsTrust();
  if (testCase.needs) return needsTools(testCase.needs);
  const { checks = [] } = testCase;
  if (expectationsOf(testCase).length + checks.length === 0) return expectsNothing();
  checkPatterns(checks);
  // Without tools the model would fail what the skill would pass.
  const ungradable = checks.map((check) => gradeExactly(check, '')).find(isUngraded);
  if (ungradable) return needsTools(ungradable.text);
  if (!model) return needsModel();
  const caseFiles = filesOfCase(registry, skill, testCase);
  const [binary] =
    [...caseFiles].find(([, path]) => workspace.read(path)?.fault ?? !workspace.read(path)) ?? [];
  if (binary) return needsTools(l10n.t('"{0}" is not a text file', binary));

  const task = { prompt: testCase.prompt, caseFiles, workspace, signal };
  const { files: skillFiles, caveat } = filesOfSkill(registry, skill);
  const grades = await gradedAnswer(attempt, model, testCase, { ...task, skill, skillFiles });
  if (typeof grades === 'string') return needsTools(grades);
  attempt.note({ grades });
  const judged = outcomeOfGrades(grades, 'model');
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
  return [
    ...(testCase.checks ?? []).map((check) => gradeExactly(check, given.text)),
    ...(await grade(traced(judge, attempt.record(`judge${variant}`)), testCase, given, task.signal)),
  ];
}

function isUngraded({ passed }: Grade): boolean {
  return passed === null;
}
