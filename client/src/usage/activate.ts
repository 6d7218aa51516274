import type { UsageChoice } from '../../../server/src/lsp/protocol';
import { registerCommand, type Feature } from '../feature';
import { singlePanel } from '../webview/panel';
import { UsagePanel } from './panel';

export const activateUsage: Feature = (services) => {
  const show = singlePanel(
    services.context,
    'usage',
    (restored, choice?: UsageChoice) => new UsagePanel(services, restored, choice),
  );
  registerCommand(services, 'skilldesk.showUsage', () => show().handle({ kind: 'read' }));
};
