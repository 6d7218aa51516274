import * as vscode from 'vscode';
import type { AllSettings } from '../../server/src/lsp/protocol';

export function readSetting<
  Section extends keyof AllSettings,
  Name extends keyof AllSettings[Section] & string,
>(section: Section, name: Name): AllSettings[Section][Name] {
  // VS Code fills in the default from package.json.
  return vscode.workspace.getConfiguration(`skilldesk.${section}`).get(name) as AllSettings[Section][Name];
}

/** Saves to the user's settings. An undefined value puts the default back. */
export async function saveSettings<Section extends keyof AllSettings>(
  section: Section,
  values: Partial<AllSettings[Section]>,
): Promise<void> {
  const configuration = vscode.workspace.getConfiguration(`skilldesk.${section}`);
  for (const [name, value] of Object.entries(values))
    await configuration.update(name, value, vscode.ConfigurationTarget.Global);
}
