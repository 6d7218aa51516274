import type { JSX } from 'preact';
import type { SkillLink } from '../../../../server/src/lsp/protocol';
import { Button } from '../../webview/controls';
import { send } from '../../webview/page';
import type { FromPage } from '../messages';

export const tell = send<FromPage>;

export const Action = Button<FromPage>;

export function SkillName({ skill: { name, uri } }: { skill: SkillLink }): JSX.Element {
  return (
    <Action class="link" message={{ type: 'open', uri }}>
      {name}
    </Action>
  );
}
