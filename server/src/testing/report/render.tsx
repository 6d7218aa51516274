import * as l10n from '@vscode/l10n';
import { hash } from 'node:crypto';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { duration, plural } from '../../base/labels';
import { metricsOf, type Metrics } from '../metrics';
import type { TestRun } from '../result';
import { Cases } from './cases';
import { describeSetup, describeTally, figuresOf, intentFigures, worstOf } from './figures';
import { Matrix } from './matrix';
import { ReportContext, Mark, Popup } from './parts';
import { Coverage, SkillTable } from './skills';
import { REPORT_STYLE } from './style';
import type { Subject } from './subjects';
import { AgentTable } from './trials';

export { REPORT_STYLE };

/** For the editor's panel, which opens the file behind each `button.place`. */
export function reportMarkup(run: TestRun, subjects: readonly Subject[]): string {
  return renderToString(report(run, subjects, true));
}

/** One file that loads nothing and runs nothing. */
export function reportPage(run: TestRun, subjects: readonly Subject[]): string {
  const styleHash = hash('sha256', REPORT_STYLE, 'base64');
  const page = (
    <html class="standalone">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content={`default-src 'none'; style-src 'sha256-${styleHash}'`}
        />
        <title>{l10n.t('Skilldesk test report')}</title>
        <style dangerouslySetInnerHTML={{ __html: REPORT_STYLE }} />
      </head>
      <body>{report(run, subjects, false)}</body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}`;
}

function report(run: TestRun, subjects: readonly Subject[], isInEditor: boolean): VNode {
  const { results } = run;
  const metrics = metricsOf(results);
  const boundaries = [...new Set(subjects.map(({ boundary }) => boundary))];
  const preambles = new Set(
    results.flatMap(({ trace }) => trace.calls ?? []).flatMap(({ preamble }) => preamble || []),
  );
  const preambleIds = new Map([...preambles].map((preamble, position) => [preamble, `preamble-${position}`]));
  return (
    <ReportContext.Provider value={{ isInEditor, boundaries, preambleIds }}>
      <main class="report">
        <Summary run={run} metrics={metrics} />
        <AgentTable summaries={metrics.agents} />
        <SkillTable skills={metrics.skills} />
        <Matrix results={results} />
        <Coverage subjects={subjects} />
        <Cases results={results} />
        {[...preambleIds].map(([preamble, id]) => (
          <Popup id={id} title={l10n.t('System prompt and tools')}>
            <pre>{preamble}</pre>
          </Popup>
        ))}
      </main>
    </ReportContext.Provider>
  );
}

function Summary({ run, metrics }: { run: TestRun; metrics: Metrics }): VNode {
  const routed = run.results.filter((result) => result.case.kind === 'routing' && !result.isOutOfDate);
  const facts = [
    `${run.startedAt.slice(0, 16).replace('T', ' ')} UTC`,
    duration(run.durationMs),
    ...new Set(routed.map(({ setup = run.setup }) => describeSetup(setup))),
  ];
  const outOfDate = run.results.filter(({ isOutOfDate }) => isOutOfDate).length;
  const warnings = [
    run.isCancelled && l10n.t('The run was cancelled, so these figures cover only what had finished.'),
    outOfDate > 0 &&
      l10n.t(
        'The last result is out of date for {0}. Such cases count as skipped until they run again.',
        plural.cases(outOfDate),
      ),
    metrics.errored > 0 &&
      l10n.t('The figures below leave out {0} that could not be measured.', plural.cases(metrics.errored)),
    metrics.passed + metrics.failed === 0 && l10n.t('Nothing was measured.'),
  ].filter(Boolean);
  return (
    <header>
      <h1>{l10n.t('Skilldesk test report')}</h1>
      <p class="tally">
        <Mark status={worstOf(metrics)} /> {describeTally(metrics)}
      </p>
      <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
      {warnings.length > 0 && <p class="notice">{warnings.join(' ')}</p>}
      <dl class="figures">
        {[...figuresOf(metrics), ...intentFigures(run.results)].map(({ label, value, detail }) => (
          <div>
            <dt>{label}</dt>
            <dd class="value">{value}</dd>
            <dd class="muted">{detail}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}
