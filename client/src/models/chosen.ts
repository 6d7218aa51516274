import * as vscode from 'vscode';
import { readSetting } from '../settings';

/** For display. Undefined when no model is chosen. */
export function chosenModelName(): string | undefined {
  const provider = readSetting('model', 'provider');
  const isChosen = provider !== 'none' || readSetting('model', 'baseUrl') !== '';
  return isChosen ? readSetting('model', 'name') || provider : undefined;
}

/** Runs "Select Model" if no model is chosen yet. Backing out of that cancels the command. */
export async function requireModel(): Promise<void> {
  if (chosenModelName() === undefined) await vscode.commands.executeCommand('skilldesk.selectModel');
  if (chosenModelName() === undefined) throw new vscode.CancellationError();
}
