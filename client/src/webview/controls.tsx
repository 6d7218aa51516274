import type { ButtonHTMLAttributes, JSX, SelectHTMLAttributes } from 'preact';
import type { Notice } from './notice';
import { send } from './page';

/** Sends its message once for a double click, whose second half may even land on a button that the first has put there. */
export function Button<FromPage>({
  message,
  ...attributes
}: { message: FromPage } & ButtonHTMLAttributes): JSX.Element {
  return (
    <button type="button" {...attributes} onClick={({ detail: clicks }) => clicks <= 1 && send(message)} />
  );
}

export interface SelectProps<Value> extends Pick<SelectHTMLAttributes, 'id' | 'disabled' | 'aria-label'> {
  readonly value: Value | undefined;
  readonly options: readonly (readonly [value: Value, text: string | number])[];
  readonly onChoose: (value: Value) => void;
}

export function Select<Value extends string | number>({
  options,
  onChoose,
  ...attributes
}: SelectProps<Value>): JSX.Element {
  const choose = (option: (typeof options)[number] | undefined): void => option && onChoose(option[0]);
  return (
    <select {...attributes} onChange={({ currentTarget }) => choose(options[currentTarget.selectedIndex])}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Warnings({ texts = [] }: { texts?: readonly string[] }): JSX.Element[] {
  return texts.map((text) => <p class="warning">{text}</p>);
}

export function NoticeText({ kind, text, warnings }: Notice): JSX.Element {
  return (
    <div id="notice">
      <p class={kind} role={kind === 'error' ? 'alert' : 'status'}>
        {text}
      </p>
      <Warnings texts={warnings} />
    </div>
  );
}
