import * as l10n from '@vscode/l10n';
import { render, type ComponentChild } from 'preact';
import { useLayoutEffect, useRef, useState, type Dispatch, type StateUpdater } from 'preact/hooks';
import './page.css';

// The page's half of `Panel`. Preact writes every string as text, so no skill or reply becomes markup.

const extension = acquireVsCodeApi();

/** Draws the page once its translations have come. */
export function mount(page: () => ComponentChild): void {
  const draw = ({ data }: MessageEvent<{ translations: Record<string, string> }>): void => {
    l10n.config({ contents: data.translations });
    render(page(), document.body);
    extension.postMessage('mounted');
  };
  window.addEventListener('message', draw, { once: true });
  window.addEventListener('message', ({ data }: MessageEvent<{ state?: unknown }>) => {
    if (data.state !== undefined) extension.setState(data.state);
  });
  extension.postMessage('loaded');
}

/** State that outlasts a reload. A page has at most one, and then its `Panel` keeps none. */
export function useKeptState<State>(initial: State): [State, Dispatch<StateUpdater<State>>] {
  const [state, setState] = useState((extension.getState() as State | undefined) ?? initial);
  useLayoutEffect(() => void extension.setState(state), [state]);
  return [state, setState];
}

export function send<FromPage>(message: FromPage): void {
  extension.postMessage({ message });
}

/** A double click is one click. Its second half may even land on a button that the first has put there. */
export function sendOnClick<FromPage>(message: FromPage): (event: MouseEvent) => void {
  return ({ detail: clicks }) => {
    if (clicks <= 1) send(message);
  };
}

export function useMessages<ToPage>(handle: (message: ToPage) => void): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = ({ data }: MessageEvent<{ message?: ToPage }>): void => {
      if (data.message !== undefined) latest.current(data.message);
    };
    window.addEventListener('message', listener);
    return () => window.removeEventListener('message', listener);
  }, []);
}
