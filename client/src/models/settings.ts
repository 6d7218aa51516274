import { readSetting } from '../settings';

/** For display. Undefined when no model is chosen. */
export function chosenModelName(): string | undefined {
  const provider = readSetting('model', 'provider');
  const isChosen = provider !== 'none' || readSetting('model', 'baseUrl') !== '';
  return isChosen ? readSetting('model', 'name') || provider : undefined;
}
