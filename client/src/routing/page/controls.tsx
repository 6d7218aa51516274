import type { ComponentChildren, JSX } from 'preact';
import type { SkillLink } from '../../../../server/src/lsp/protocol';
import { send, sendOnClick } from '../../webview/page';
import type { FromPage } from '../messages';

export const tell = send<FromPage>;

interface ActionProps {
  readonly message: FromPage;
  readonly look?: 'link' | 'secondary';
  readonly title?: string;
  readonly children: ComponentChildren;
}

export function Action({ message, look = 'link', title, children }: ActionProps): JSX.Element {
  return (
    <button type="button" class={look} title={title} onClick={sendOnClick(message)}>
      {children}
    </button>
  );
}

export function SkillName({ skill: { name, uri } }: { skill: SkillLink }): JSX.Element {
  return <Action message={{ type: 'open', uri }}>{name}</Action>;
}
