import * as l10n from '@vscode/l10n';
import { labelOfIntent, labelOfStatus } from '../base/labels';
import { stringifyExact } from '../formats/exact';
import {
  shownStatusOf,
  type CaseResult,
  type Grade,
  type ModelCall,
  type ScriptStep,
  type Status,
  type Trial,
} from './result';
import { describeTrial, titleOfTrial } from './report/agent-table';
import { describeConfidence } from './report/figures';

type Section = readonly [heading: string, body: string | undefined];

/** Everything that one case did, to be read and searched in an editor. */
export function traceText(result: CaseResult): string {
  const { case: testCase, message, durationMs, confidence, trace } = result;
  const facts = [
    testCase.skill,
    labelOfStatus(shownStatusOf(result)),
    confidence && describeConfidence(confidence),
    `${durationMs} ms`,
  ];
  const { intent, candidates = [], calls = [], steps = [], grades = [], trials = [] } = trace;
  const sections: Section[] = [
    [testCase.name, `${facts.filter(Boolean).join(' · ')}\n${message}`],
    ...(intent ? [[labelOfIntent(intent), intent.text] as const] : []),
    [l10n.t('Candidates'), candidates.map(({ name, score }) => `${score.toFixed(2)}  ${name}`).join('\n')],
    [l10n.t('Arguments'), stringifyExact(trace.arguments, 2)],
    ...grades.map((grade): Section => [
      grade.text,
      `${labelOfStatus(statusOfGrade(grade))}\n${grade.evidence}`,
    ]),
    ...trials.flatMap(sectionsOfTrial),
    ...steps.flatMap(sectionsOfStep),
    ...calls.flatMap((call, index) => sectionsOfCall(call, index + 1, calls)),
  ];
  return sections
    .flatMap(([heading, body]) => (body?.trim() ? `# ${heading}\n${body.trimEnd()}\n` : []))
    .join('\n');
}

/** The steps of a case's workflow; none for a plain script or a test runner. */
export function workflowStepsOf({ case: { kind, skill }, trace: { steps = [] } }: CaseResult): ScriptStep[] {
  return kind === 'unit' ? [] : steps.filter(({ name, isStarted }) => name !== skill || isStarted === false);
}

export function describeStep({ resultCode, exitCode, durationMs, isStarted }: ScriptStep): string {
  if (isStarted === false) return l10n.t('no script ran');
  const exit = exitCode ? l10n.t('exit code {0}', exitCode) : undefined;
  return [resultCode, exit, `${durationMs} ms`].filter(Boolean).join(' · ');
}

export function statusOfGrade({ passed }: Grade): Status {
  if (passed === null) return 'skipped';
  return passed ? 'passed' : 'failed';
}

function sectionsOfTrial(trial: Trial): Section[] {
  const { status, message, transcript, files = [] } = trial;
  return [
    [titleOfTrial(trial), `${labelOfStatus(status)} · ${describeTrial(trial)}\n${message}`],
    [l10n.t('Transcript'), transcript],
    ...files.map(({ path, bytes, text }): Section => [path, text || l10n.t('{0} bytes', bytes)]),
  ];
}

function sectionsOfStep(step: ScriptStep): Section[] {
  const facts = [step.status && labelOfStatus(step.status), describeStep(step)].filter(Boolean).join(' · ');
  return [
    [step.name, `${facts}\n${step.message ?? ''}`],
    [l10n.t('Input of {0}', step.name), stringifyExact(step.input, 2)],
    [l10n.t('Output of {0}', step.name), step.stdout],
    [l10n.t('Error output of {0}', step.name), step.stderr],
  ];
}

function sectionsOfCall(call: ModelCall, number: number, calls: readonly ModelCall[]): Section[] {
  const first = calls.findIndex(({ preamble }) => preamble === call.preamble) + 1;
  const preamble = first === number ? call.preamble : l10n.t('The same as for request {0}.', first);
  return [
    [l10n.t('Request {0}', number), describeCall(call)],
    [l10n.t('System prompt and tools'), preamble],
    [l10n.t('Prompt'), call.prompt],
    [l10n.t('Reply'), call.reply],
  ];
}

function describeCall({ purpose, run, latencyMs, inputTokens, outputTokens, isCached }: ModelCall): string {
  return [
    purpose,
    l10n.t('run {0}', run),
    latencyMs !== undefined && `${Math.round(latencyMs)} ms`,
    inputTokens !== undefined && l10n.t('{0} tokens in, {1} out', inputTokens, outputTokens ?? 0),
    isCached && l10n.t('from the cache'),
  ]
    .filter(Boolean)
    .join(' · ');
}
