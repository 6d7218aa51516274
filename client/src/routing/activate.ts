import { registerCommand, type Feature } from '../feature';
import { singlePanel } from '../webview/panel';
import { Simulator } from './simulator';

export const activateRouting: Feature = (services) => {
  const show = singlePanel(services.context, 'routing', (restored) => new Simulator(services, restored));
  // A menu passes its own argument, which is no query.
  registerCommand(services, 'skilldesk.simulateRouting', (query?: unknown) =>
    show().panel.post({ type: 'focus', query: typeof query === 'string' ? query : undefined }),
  );
};
