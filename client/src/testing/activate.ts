import * as vscode from 'vscode';
import {
  clearReplyCache,
  clearResults,
  filesSaved,
  registryChanged,
  settingsApplied,
} from '../../../server/src/lsp/protocol';
import { chooseSkill, type SkillArgument } from '../choose-skill';
import { messageOf } from '../errors';
import { registerCommand, type Services, type Feature } from '../feature';
import { showInfo } from '../prompts';
import { writeIntents } from '../routing/write-intents';
import { chooseRow } from './choose-row';
import { registerDocuments } from './documents';
import { TestItems } from './items';
import { registerProfiles } from './profiles';
import { Explorer } from './publish';
import { registerReport } from './report';
import { Results } from './results';
import { Runner } from './runner';
import { scriptsToSave } from './save-scripts';
import { stateOf } from './tallies';
import { registerView } from './view';

export const activateTesting: Feature = (services) => {
  const controller = vscode.tests.createTestController('skilldesk', 'Skilldesk');
  services.context.subscriptions.push(controller);
  const items = new TestItems(controller, services.server);
  const results = new Results(services.server, items);
  const explorer = new Explorer(controller, items, results);
  const runner = new Runner(explorer, services.server, items, results);
  followWorkspace(services, controller, items, results);
  services.context.subscriptions.push(results.onDidChange(() => explorer.update()));

  registerProfiles(services, controller, items, results, runner);
  registerView(services, items, results, runner);
  registerDocuments(services, results);
  registerReport(services, results);
  registerCommands(services, items, results, runner);
};

function followWorkspace(
  { context, server, log }: Services,
  controller: vscode.TestController,
  items: TestItems,
  results: Results,
): void {
  const logFailure = (error: unknown): void => log.error(messageOf(error));
  controller.resolveHandler = (item) => item && items.resolve([item.id]);
  controller.refreshHandler = async () => void (await vscode.commands.executeCommand('skilldesk.refresh'));
  const refreshResults = (): unknown => server.state === 'running' && results.refresh().catch(logFailure);
  const reread = (): unknown =>
    results.all.length > 0 && server.state === 'running' && results.refresh(true).catch(logFailure);
  const tellSaved = (files: readonly vscode.Uri[]): void =>
    server.notify(filesSaved, { uris: files.filter(({ scheme }) => scheme === 'file').map(String) });
  let unsavedScripts = 0;
  context.subscriptions.push(
    server.listen(registryChanged, () => items.refresh().catch(logFailure)),
    items.onDidChange(refreshResults),
    server.listen(settingsApplied, refreshResults),
    // The editor's file watcher does not follow links, nor enter the folders that the user excludes from it.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && reread()),
    vscode.window.onDidEndTerminalShellExecution(reread),
    vscode.workspace.onDidSaveTextDocument(reread),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => tellSaved([uri])),
    vscode.workspace.onDidCreateFiles(({ files }) => tellSaved(files)),
    // The server is not sent the text of scripts.
    vscode.workspace.onDidChangeTextDocument(() => {
      const before = unsavedScripts;
      unsavedScripts = scriptsToSave().length;
      if (unsavedScripts !== before) refreshResults();
    }),
    vscode.workspace.onDidCloseTextDocument(() => unsavedScripts > 0 && refreshResults()),
    // The gutter shows only the cases that have been fetched.
    vscode.workspace.onDidOpenTextDocument(() => items.resolve(items.skillsInEditors()).catch(logFailure)),
  );
}

function registerCommands(services: Services, items: TestItems, results: Results, runner: Runner): void {
  const runAll = async (withModel: boolean): Promise<void> => {
    await runner.runItems(undefined, withModel);
    if (items.skills.length === 0)
      showInfo(
        vscode.l10n.t(
          'No skill has tests yet. Add tests/skilltest.yaml to one, or run "Skilldesk: Draft Tests".',
        ),
      );
  };
  registerCommand(services, 'skilldesk.runAllTests', () => runAll(false));
  registerCommand(services, 'skilldesk.runAllTestsWithModel', () => runAll(true));
  const runRow = async (row: vscode.TestItem | null | undefined, withModel: boolean): Promise<void> =>
    runner.runItems([row ?? (await chooseRow(items))], withModel);
  registerCommand(services, 'skilldesk.runTests', (row?: vscode.TestItem) => runRow(row, false));
  registerCommand(services, 'skilldesk.runTestsWithModel', (row?: vscode.TestItem) => runRow(row, true));
  registerCommand(services, 'skilldesk.cancelTests', () => runner.cancel());

  registerCommand(
    services,
    'skilldesk.runSkillTests',
    async (argument: SkillArgument, withModel?: unknown) => {
      const skill = await chooseSkill(services, argument);
      await items.refresh();
      const item = items.skills.find(({ id }) => id === skill.uri);
      if (item) return runner.runItems([item], withModel === true);
      showInfo(
        vscode.l10n.t(
          '{0} has no tests yet. Add tests/skilltest.yaml, or run "Skilldesk: Draft Tests".',
          skill.name,
        ),
      );
    },
  );

  registerCommand(services, 'skilldesk.rerunFailedTests', async () => {
    const { failures } = results;
    if (failures.length === 0)
      return showInfo(vscode.l10n.t('No test has failed, so there is nothing to rerun.'));
    // Offline, a case that failed with the model would be skipped or only estimated.
    for (const withModel of [false, true]) {
      const group = failures.filter((failure) => (failure.model !== undefined) === withModel);
      await runner.runItems(
        group.flatMap((failure) => items.find(failure.case) ?? []),
        withModel,
      );
    }
  });

  registerCommand(services, 'skilldesk.confirmDoubts', async () => {
    const doubts = results.all.filter((report) => stateOf(report) === 'doubt');
    if (doubts.length === 0)
      return showInfo(vscode.l10n.t('No case is in doubt, so there is nothing to confirm.'));
    await runner.runItems(
      doubts.flatMap((doubt) => items.find(doubt.case) ?? []),
      true,
    );
  });
  registerCommand(services, 'skilldesk.writeIntents', () => writeIntents(services));

  registerCommand(services, 'skilldesk.clearTestResults', async () => {
    await services.server.request(clearResults, null);
    await results.refresh();
  });

  registerCommand(services, 'skilldesk.clearModelCache', async () => {
    await services.server.request(clearReplyCache, null);
    showInfo(vscode.l10n.t('The cached model replies were deleted.'));
  });
}
