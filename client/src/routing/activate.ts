import { registerCommand, type Feature } from '../feature';
import { Simulator } from './simulator';

export const activateRouting: Feature = (services) => {
  let simulator: Simulator | undefined;
  // A menu passes its own argument, which is no query.
  registerCommand(services, 'skilldesk.simulateRouting', (query?: unknown) => {
    if (simulator) simulator.panel.reveal();
    else {
      simulator = new Simulator(services);
      simulator.panel.onDidDispose(() => (simulator = undefined));
    }
    simulator.panel.post({ type: 'focus', query: typeof query === 'string' ? query : undefined });
  });
};
