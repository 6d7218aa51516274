import * as vscode from 'vscode';
import { withoutLinks } from './feature';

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
