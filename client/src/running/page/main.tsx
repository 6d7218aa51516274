import * as l10n from '@vscode/l10n';
import type { JSX, TargetedKeyboardEvent, TargetedSubmitEvent } from 'preact';
import type { FormField, RunForm } from '../../../../server/src/lsp/protocol';
import { Button, NoticeText } from '../../webview/controls';
import { mountView, send } from '../../webview/page';
import type { FromPage, PageState } from '../messages';
import { Result } from './result';
import './running.css';

function App({ form, isRunning = false, result, notice }: PageState): JSX.Element | null {
  if (!form) return null;
  return (
    <main class="running">
      <h1>{form.name}</h1>
      <p class="muted">{form.description}</p>
      <Form form={form} isRunning={isRunning} />
      <div aria-live="polite">
        {result && <Result result={result} notice={notice} />}
        {!result && notice && <NoticeText {...notice} />}
      </div>
    </main>
  );
}

function Form({ form: { fields }, isRunning }: { form: RunForm; isRunning: boolean }): JSX.Element {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const texts = Array.from(new FormData(event.currentTarget).values(), (text) =>
      typeof text === 'string' ? text : '',
    );
    const typed = Object.fromEntries(fields.map(({ name }, at) => [name, texts[at] ?? '']));
    if (!isRunning) send<FromPage>({ run: fields.length > 0 ? typed : (texts[0] ?? '') });
  };
  const submitOnCtrlEnter = (event: TargetedKeyboardEvent<HTMLFormElement>): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
  };
  const whole: FormField = {
    name: l10n.t('Arguments'),
    description: '',
    type: 'JSON',
    kind: 'structure',
    isRequired: false,
    choices: [],
    default: '{}',
  };
  return (
    <form onSubmit={submit} onKeyDown={submitOnCtrlEnter}>
      {(fields.length > 0 ? fields : [whole]).map((field) => (
        <Field key={field.name} field={field} />
      ))}
      <div class="row">
        <button disabled={isRunning}>{isRunning ? l10n.t('Running…') : l10n.t('Run')}</button>
        {isRunning && (
          <Button<FromPage> class="secondary" message={'cancel'}>
            {l10n.t('Cancel')}
          </Button>
        )}
      </div>
    </form>
  );
}

function Field({ field }: { field: FormField }): JSX.Element {
  const { name, description, type, kind, isRequired, choices, default: fallback = '' } = field;
  // Values are read by position: a control named after a parameter could hide a method of the form.
  const common = { name: 'value', 'aria-label': name, 'aria-required': isRequired };
  return (
    <label>
      <span>
        <b>{name}</b>{' '}
        <span class="muted">{[type, isRequired && l10n.t('required')].filter(Boolean).join(', ')}</span>
      </span>
      {choices.length > 0 ? (
        <select {...common}>
          <option value="">{fallback && l10n.t('Default: {0}', fallback)}</option>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      ) : kind === 'scalar' ? (
        <input {...common} placeholder={fallback} />
      ) : (
        <textarea {...common} class={kind} rows={1} placeholder={fallback} spellcheck={false} />
      )}
      {description && <span class="muted">{description}</span>}
    </label>
  );
}

mountView(App);
