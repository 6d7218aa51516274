import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { duration, labelOfIntent, percent } from '../../base/labels';
import { stringifyExact } from '../../formats/exact';
import { groupBy } from '../../base/group-by';
import { tallyOf } from '../metrics';
import { shownStatusOf, type CaseResult, type ModelCall, type ScriptStep } from '../result';
import { describeStep } from '../trace-text';
import { describeConfidence, describeTally, worstOf } from './figures';
import { ReportContext, Block, Mark, Place } from './parts';
import { GradeLine, TrialDetails } from './trials';

// With more skills than this in trouble, open lists would bury the rest of the page.
const MAX_OPEN_SKILLS = 5;

export function Cases({ results }: { results: readonly CaseResult[] }): VNode | null {
  if (results.length === 0) return null;
  const groups = [...groupBy(results, (result) => result.case.skill)].map(([skill, own]) => ({
    skill,
    own,
    tally: tallyOf(own),
  }));
  const troubled = groups.filter(({ tally }) => tally.failed + tally.errored + tally.doubts > 0);
  return (
    <section>
      <h2>{l10n.t('Cases')}</h2>
      {[...new Set([...troubled, ...groups])].map(({ skill, own, tally }, position) => (
        <details open={position < troubled.length && troubled.length <= MAX_OPEN_SKILLS}>
          <summary>
            <Mark status={worstOf(tally)} /> <b>{skill}</b> <span class="muted">{describeTally(tally)}</span>
          </summary>
          {own.map((result) => (
            <Case result={result} />
          ))}
        </details>
      ))}
    </section>
  );
}

function Case({ result }: { result: CaseResult }): VNode {
  const { case: testCase, message, durationMs, confidence, diff, rival, gain, trace } = result;
  const status = shownStatusOf(result);
  const { intent, candidates = [], calls = [], steps = [], grades = [], trials = [] } = trace;
  return (
    <details class="nested">
      <summary>
        <Mark status={status} /> <span class="kind">{testCase.kind}</span> {testCase.name}
        {message && (
          <div class={`message ${status}`}>{grades.length > 0 ? message.split('\n')[0] : message}</div>
        )}
      </summary>
      <div class="trace">
        <p class="muted">
          <Place file={testCase.file} line={testCase.line} /> · {duration(durationMs)}
          {confidence && ` · ${describeConfidence(confidence)}`}
          {rival && ' · '}
          {rival && (
            <Place file={rival.file} line={rival.line} label={l10n.t('description of {0}', rival.name)} />
          )}
          {gain &&
            ` · ${l10n.t('{0} of expectations met with the skill, {1} without', percent(gain.withSkill), percent(gain.withoutSkill))}`}
        </p>
        <Block
          label={l10n.t('Request')}
          text={'query' in testCase && testCase.query !== testCase.name ? testCase.query : ''}
        />
        {intent && <Block label={labelOfIntent(intent)} text={intent.text} />}
        {diff && (
          <div class="sides">
            <Block label={l10n.t('Expected')} text={diff.expected} />
            <Block label={l10n.t('Actual')} text={diff.actual} />
          </div>
        )}
        <Block
          label={l10n.t('Candidates')}
          text={candidates.map(({ name, score }) => `${score.toFixed(2)}  ${name}`).join('\n')}
        />
        <Block label={l10n.t('Arguments')} text={JSON.stringify(trace.arguments)} />
        {grades.map((grade) => (
          <GradeLine grade={grade} />
        ))}
        {trials.map((trial) => (
          <TrialDetails trial={trial} />
        ))}
        {calls.map((call) => (
          <Call call={call} />
        ))}
        {steps.map((step) => (
          <Step step={step} />
        ))}
      </div>
    </details>
  );
}

function Call({ call }: { call: ModelCall }): VNode {
  const { purpose, run, latencyMs, inputTokens = 0, outputTokens = 0, isCached } = call;
  const titles: Record<ModelCall['purpose'], string> = {
    route: l10n.t('Routing, run {0}', run),
    answer: l10n.t('Answer'),
    judge: l10n.t('Judge'),
    'answer-without-skill': l10n.t('Answer without the skill'),
    'judge-without-skill': l10n.t('Judge, without the skill'),
  };
  const facts = [
    latencyMs === undefined ? l10n.t('no reply') : duration(latencyMs),
    inputTokens + outputTokens > 0 && l10n.t('{0} tokens in, {1} out', inputTokens, outputTokens),
    isCached && l10n.t('cached'),
  ];
  const preambleId = useContext(ReportContext).preambleIds.get(call.preamble);
  return (
    <details>
      <summary>
        {titles[purpose]} <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
      </summary>
      {preambleId && <button popovertarget={preambleId}>{l10n.t('System prompt and tools')}</button>}
      <Block label={l10n.t('Prompt')} text={call.prompt} />
      <Block label={l10n.t('Reply')} text={call.reply} />
    </details>
  );
}

function Step({ step }: { step: ScriptStep }): VNode {
  const { name, status, message, input, stdout, stderr, exitCode, resultCode, durationMs } = step;
  const facts = [
    resultCode && l10n.t('result code {0}', resultCode),
    exitCode === undefined ? l10n.t('stopped') : l10n.t('exit code {0}', exitCode),
    duration(durationMs),
  ];
  return (
    <details open={message !== undefined}>
      <summary>
        {status && <Mark status={status} />} {name}{' '}
        <span class="muted">
          {step.isStarted === false ? describeStep(step) : facts.filter(Boolean).join(' · ')}
        </span>
      </summary>
      {message && <div class={`message ${status}`}>{message}</div>}
      <Block label={l10n.t('Input')} text={stringifyExact(input)} />
      <Block label={l10n.t('Output')} text={stdout} />
      <Block label={l10n.t('Standard error')} text={stderr} />
    </details>
  );
}
