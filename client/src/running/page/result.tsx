import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import type { CallView } from '../../../../server/src/lsp/protocol';
import { Button, NoticeText } from '../../webview/controls';
import type { FromPage, PageState } from '../messages';

export function Result({ result, notice }: { result: CallView; notice: PageState['notice'] }): JSX.Element {
  const { error, printed, fallback, latencyMs, steps, testCase } = result;
  return (
    <section>
      <h2>{l10n.t('Result')}</h2>
      <div class="row">
        <b class={error ? 'error' : fallback ? 'warning' : 'good'}>
          {error ? l10n.t('Failed') : l10n.t('Succeeded')}
        </b>
        <span class="muted">
          {[error?.code, error?.retryable && l10n.t('retryable'), l10n.t('{0} ms', latencyMs)]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {testCase && (
          <Button<FromPage> class="secondary" disabled={notice?.kind === 'good'} message={'save'}>
            {l10n.t('Save as test')}
          </Button>
        )}
      </div>
      {notice && <NoticeText {...notice} />}
      {fallback && (
        <p class="warning">{l10n.t('The skill failed, and its fallback "{0}" answered.', fallback)}</p>
      )}
      {error && <p class="message">{error.message}</p>}
      {printed && <pre>{printed}</pre>}
      {steps.length > 0 && <h2>{l10n.t('Steps')}</h2>}
      {steps.map((step, at) => (
        <Step key={at} step={step} />
      ))}
    </section>
  );
}

function Step({ step }: { step: CallView['steps'][number] }): JSX.Element {
  const { name, status, message, durationMs, input, stdout, stderr } = step;
  const isPassed = status === 'passed';
  const parts = [
    [l10n.t('Input'), input],
    [l10n.t('Output'), stdout],
    [l10n.t('Log'), stderr],
  ];
  return (
    <details open={!isPassed}>
      <summary>
        <span class={isPassed ? 'good' : 'error'}>{isPassed ? '✓' : '✗'}</span> {name}{' '}
        <span class="muted">{l10n.t('{0} ms', durationMs)}</span>
      </summary>
      {message && <p class="message">{message}</p>}
      {parts
        .filter(([, text]) => text?.trim())
        .map(([label, text]) => (
          <div key={label}>
            <span class="muted">{label}</span>
            <pre>{text}</pre>
          </div>
        ))}
    </details>
  );
}
