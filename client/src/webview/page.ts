import * as l10n from '@vscode/l10n';
import { h, render, type ComponentType } from 'preact';
import { useLayoutEffect, useRef, useState, type Dispatch, type StateUpdater } from 'preact/hooks';
import './page.css';

// The page's half of `Panel`. Preact writes every string as text, so no skill or reply becomes markup.

const extension = acquireVsCodeApi();

/** Draws the page once its translations have come. */
export function mount(Page: ComponentType): void {
  const draw = ({ data }: MessageEvent<{ translations: Record<string, string> }>): void => {
    l10n.config({ contents: data.translations });
    render(h(Page, {}), document.body);
    extension.postMessage('mounted');
  };
  window.addEventListener('message', draw, { once: true });
  window.addEventListener('message', ({ data }: MessageEvent<{ state?: unknown }>) => {
    if (data.state !== undefined) extension.setState(data.state);
  });
  extension.postMessage('loaded');
}

/** For a page that is sent all that it shows: its props are the latest message. */
export function mountView<ToPage extends object>(View: ComponentType<ToPage>): void {
  mount(() => {
    const [props, setProps] = useState<ToPage>();
    useMessages(setProps);
    return props ? h(View, props) : null;
  });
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
