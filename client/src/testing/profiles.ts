import * as vscode from 'vscode';
import { registerCommand, type Services } from '../feature';
import { showError } from '../prompts';
import { runOnSave } from './continuous';
import type { TestItems } from './items';
import type { Results } from './results';
import type { Runner } from './runner';

const WATCHED = 'skilldesk.testsWatched';

/** The two ways to run from Test Explorer and the gutter. Only the free one can run on every save. */
export function registerProfiles(
  services: Services,
  controller: vscode.TestController,
  items: TestItems,
  results: Results,
  runner: Runner,
): void {
  const { Run } = vscode.TestRunProfileKind;
  const run = (request: vscode.TestRunRequest, withModel: boolean): Promise<void> =>
    runner.run(request, withModel).catch(showError);
  const runOffline = (
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> | void => {
    if (!request.continuous) return run(request, false);
    const watch = runOnSave(services, items, results, runner, request);
    token.onCancellationRequested(() => void watch.dispose());
  };
  controller.createRunProfile(vscode.l10n.t('Offline'), Run, runOffline, true, undefined, true);
  const model = controller.createRunProfile(vscode.l10n.t('With the Model'), Run, (request) =>
    run(request, true),
  );
  model.configureHandler = () => void vscode.commands.executeCommand('skilldesk.selectModel');

  const { workspaceState } = services.context;
  let watch: vscode.Disposable | undefined;
  const setWatched = (isWatched: boolean): void => {
    watch?.dispose();
    watch = isWatched ? runOnSave(services, items, results, runner, new vscode.TestRunRequest()) : undefined;
    void vscode.commands.executeCommand('setContext', WATCHED, isWatched);
    void workspaceState.update(WATCHED, isWatched);
  };
  if (workspaceState.get(WATCHED)) setWatched(true);
  registerCommand(services, 'skilldesk.watchTests', () => setWatched(true));
  registerCommand(services, 'skilldesk.unwatchTests', () => setWatched(false));
  services.context.subscriptions.push({ dispose: () => void watch?.dispose() });
}
