import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import { registryChanged, type RegistryTotals } from '../../../server/src/lsp/protocol';
import { registerCommand, type Feature } from '../feature';

export const activateStatus: Feature = (services) => {
  const { context, server, log } = services;
  const item = vscode.window.createStatusBarItem('skilldesk.status', vscode.StatusBarAlignment.Right);
  item.name = 'Skilldesk';
  let totals: RegistryTotals | undefined;

  function draw(): void {
    const isStopped = server.state === 'stopped';
    item.command = isStopped ? 'skilldesk.restartServer' : 'skilldesk.registry.focus';
    item.backgroundColor = isStopped ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    if (isStopped) {
      item.text = '$(error) Skilldesk';
      item.tooltip = vscode.l10n.t(
        'The server has stopped, so skills are not being checked. Click to restart it.',
      );
    } else if (totals) {
      const { skills, errors, warnings } = totals;
      const problems = [errors > 0 && `$(error) ${errors}`, warnings > 0 && `$(warning) ${warnings}`];
      item.text = `${plural.skills(skills)} ${problems.filter(Boolean).join(' ') || '$(check)'}`;
      item.tooltip = tooltipOf(totals);
    }
    if (isStopped || totals?.skills) item.show();
    else item.hide();
  }

  context.subscriptions.push(
    item,
    server.onDidChangeState(draw),
    server.listen(registryChanged, (latest) => {
      totals = latest;
      void vscode.commands.executeCommand('setContext', 'skilldesk.hasSkills', totals.skills > 0);
      draw();
    }),
  );
  registerCommand(services, 'skilldesk.restartServer', () => server.restart());
  registerCommand(services, 'skilldesk.showLog', () => log.show());
  registerCommand(services, 'skilldesk.gettingStarted', async () => {
    const open = (): Thenable<unknown> =>
      vscode.commands.executeCommand(
        'workbench.action.openWalkthrough',
        `${context.extension.id}#gettingStarted`,
      );
    // VS Code learns of walkthroughs only while it first opens one, and meanwhile shows its own.
    await open();
    await open();
  });
};

function tooltipOf({ errors, warnings, leftOut }: RegistryTotals): string {
  const found = vscode.l10n.t(
    'Skilldesk found {0} and {1}.',
    plural.errors(errors),
    plural.warnings(warnings),
  );
  if (!leftOut) return found;
  const first = vscode.workspace.asRelativePath(vscode.Uri.parse(leftOut.firstUri));
  const unchecked = vscode.l10n.t(
    'Fixtures, templates, examples and archived copies are not checked ({0} here, such as {1}). To include one, list it under "include" in skilldesk.yaml.',
    leftOut.count,
    first,
  );
  return `${found}\n${unchecked}`;
}
