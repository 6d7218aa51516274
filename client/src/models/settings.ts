import * as vscode from 'vscode';

type Section = 'model' | 'embeddings';

export function readSetting(section: Section, key: string): string {
  return vscode.workspace.getConfiguration(`skilldesk.${section}`).get(key, '');
}

/** An undefined value puts the default back. */
export async function saveSettings(section: Section, values: Record<string, unknown>): Promise<void> {
  const configuration = vscode.workspace.getConfiguration(`skilldesk.${section}`);
  for (const [key, value] of Object.entries(values))
    await configuration.update(key, value, vscode.ConfigurationTarget.Global);
}

/** For display. Undefined when no model is chosen. */
export function chosenModelName(): string | undefined {
  const provider = readSetting('model', 'provider');
  const isChosen = provider !== 'none' || readSetting('model', 'baseUrl') !== '';
  return isChosen ? readSetting('model', 'name') || provider : undefined;
}
