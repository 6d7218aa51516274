import * as l10n from '@vscode/l10n';
import { createContext, type RenderableProps, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { labelOfStatus, MARKS } from '../../base/labels';
import { isInside, nameOf, relativePath } from '../../base/paths';
import type { ShownStatus } from '../result';

interface ReportSettings {
  /** Only an editor can open a file; elsewhere a place is plain text. */
  readonly isInEditor: boolean;
  readonly boundaries: readonly string[];
  /** The id of the popup that shows each preamble. */
  readonly preambleIds: ReadonlyMap<string, string>;
}

export const ReportContext = createContext<ReportSettings>({
  isInEditor: false,
  boundaries: [],
  preambleIds: new Map(),
});

export function Place({ file, line = 1, label }: { file: string; line?: number; label?: string }): VNode {
  const { isInEditor, boundaries } = useContext(ReportContext);
  const boundary = boundaries.find((folder) => isInside(folder, file));
  const text = label ?? `${boundary === undefined ? nameOf(file) : relativePath(boundary, file)}:${line}`;
  if (!isInEditor) return <span>{text}</span>;
  return (
    <button class="place" data-file={file} data-line={line}>
      {text}
    </button>
  );
}

/** Opened by any button whose `popovertarget` is its id, which needs no script. */
export function Popup({ id, title, children }: RenderableProps<{ id: string; title: string }>): VNode {
  return (
    <div id={id} popover="auto" role="dialog" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <button popovertarget={id} popovertargetaction="hide">
          {l10n.t('Close')}
        </button>
      </header>
      {children}
    </div>
  );
}

export function Mark({ status }: { status: ShownStatus }): VNode {
  const label = labelOfStatus(status);
  return (
    <span class={`mark ${status}`} role="img" aria-label={label} title={label}>
      {MARKS[status]}
    </span>
  );
}

/** Nothing at all when there is no text. */
export function Block({ label, text }: { label: string; text: string | undefined }): VNode | null {
  if (!text?.trim()) return null;
  return (
    <div class="block">
      <h4>{label}</h4>
      <pre>{text}</pre>
    </div>
  );
}
