import * as vscode from 'vscode';
import type { Server } from './server';

/** What every part of the client is given. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly server: Server;
  readonly log: vscode.LogOutputChannel;
}

/** Registers one part. It must be quick and must not start the server. */
export type Feature = (services: Services) => void;

/** Registers a command whose failure is shown as one plain message; being cancelled is no failure. */
export function registerCommand<Arguments extends unknown[]>(
  { context, log }: Services,
  id: string,
  run: (...args: Arguments) => unknown,
): void {
  const guarded = async (...args: Arguments): Promise<unknown> => {
    try {
      return await run(...args);
    } catch (error) {
      if (isCancellation(error)) return undefined;
      log.error(`${id}: ${messageOf(error)}`);
      showError(error);
      return undefined;
    }
  };
  context.subscriptions.push(vscode.commands.registerCommand(id, guarded));
}

const REQUEST_CANCELLED = -32800;

export function isCancellation(error: unknown): boolean {
  return (
    error instanceof vscode.CancellationError ||
    (error as { code?: unknown } | null)?.code === REQUEST_CANCELLED
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications turn `[text](command:…)` into a live link, which text from a skill or a model must not get. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

export function showInfo(message: string): void {
  void vscode.window.showInformationMessage(withoutLinks(message));
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
}

/** Dismissing a prompt cancels the command. */
export async function answered<Value>(asking: Thenable<Value | undefined>): Promise<Value> {
  const answer = await asking;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}
