import * as vscode from 'vscode';
import { isCancellation, messageOf } from './errors';
import { showError } from './prompts';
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
