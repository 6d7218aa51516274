import * as vscode from 'vscode';
import { isCancellation, messageOf } from './errors';

/** Notifications turn `[text](command:…)` into a live link, which text from a skill or a model must not get. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

export function showInfo(message: string): void {
  void vscode.window.showInformationMessage(withoutLinks(message));
}

/** Being cancelled is no failure. */
export function showError(error: unknown): void {
  if (!isCancellation(error)) void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
}

/** Shows a notification with a Cancel button for as long as the work takes. */
export function withProgress<Result>(
  title: string,
  work: (token: vscode.CancellationToken, progress: vscode.Progress<{ message: string }>) => Promise<Result>,
): Thenable<Result> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: withoutLinks(title), cancellable: true },
    (progress, token) => work(token, progress),
  );
}

/** Dismissing a prompt cancels the command. */
export async function answered<Value>(asking: Thenable<Value | undefined>): Promise<Value> {
  const answer = await asking;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

// A webview takes the focus back a moment after the palette or a prompt closes, which would dismiss the next.
const ignoreFocusOut = true;

export function pick<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  options: vscode.QuickPickOptions,
): Promise<Item> {
  return answered(vscode.window.showQuickPick(items, { ignoreFocusOut, ...options }));
}

export function pickMany<Item extends vscode.QuickPickItem>(
  items: readonly Item[],
  options: vscode.QuickPickOptions,
): Promise<Item[]> {
  return answered(vscode.window.showQuickPick(items, { ignoreFocusOut, ...options, canPickMany: true }));
}

export async function askForText(options: vscode.InputBoxOptions): Promise<string> {
  return (await answered(vscode.window.showInputBox({ ignoreFocusOut, ...options }))).trim();
}

export function confirm<Choice extends vscode.MessageItem>(
  question: string,
  detail: string,
  ...choices: Choice[]
): Promise<Choice> {
  return answered(vscode.window.showInformationMessage(question, { modal: true, detail }, ...choices));
}
