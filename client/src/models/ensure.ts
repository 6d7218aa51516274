import * as vscode from 'vscode';
import { chosenModelName } from './settings';

/** Runs "Select Model" if no model is chosen yet. False when the user backs out. */
export async function ensureModel(): Promise<boolean> {
  if (chosenModelName() === undefined) await vscode.commands.executeCommand('skilldesk.selectModel');
  return chosenModelName() !== undefined;
}
