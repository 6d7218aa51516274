import * as vscode from 'vscode';
import { readSetting } from '../settings';

/** For display. Undefined when no model is chosen. */
export function chosenModelName(): string | undefined {
  const provider = readSetting('model', 'provider');
  const isChosen = provider !== 'none' || readSetting('model', 'baseUrl') !== '';
  return isChosen ? readSetting('model', 'name') || provider : undefined;
}

/** Runs "Select Model" if no model is chosen yet. False when the user backs out. */
export async function ensureModel(): Promise<boolean> {
  if (chosenModelName() === undefined) await vscode.commands.executeCommand('skilldesk.selectModel');
  return chosenModelName() !== undefined;
}
