import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import { inspectPath, listSkills, packSkill, type PackResult } from '../../../server/src/lsp/protocol';
import { chooseSkill, type SkillArgument } from '../choose-skill';
import { registerCommand, type Feature, type Services } from '../feature';
import { answered, pick, showInfo } from '../prompts';

const SCHEME = 'skilldesk-inspection';

export const activateShipping: Feature = (services) => {
  const reports = new Map<string, string>();
  const changed = new vscode.EventEmitter<vscode.Uri>();
  services.context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ query }) =>
        reports.get(query) ?? services.server.request(inspectPath, { uri: query }),
    }),
  );
  registerCommand(services, 'skilldesk.inspect', async (argument: SkillArgument) => {
    const target = await targetOf(services, argument);
    const query = target.toString();
    reports.set(query, await services.server.request(inspectPath, { uri: query }));
    const name =
      target.path
        .replace(/\/SKILL\.md$/, '')
        .split('/')
        .at(-1) ?? '';
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${vscode.l10n.t('Inspection of {0}', name)}.txt`,
      query,
    });
    changed.fire(uri);
    await vscode.window.showTextDocument(uri);
  });
  registerCommand(services, 'skilldesk.pack', (argument: SkillArgument) =>
    packWithPrompt(services, argument),
  );
};

async function targetOf({ server }: Services, argument: SkillArgument): Promise<vscode.Uri> {
  if (argument instanceof vscode.Uri) return argument;
  if (argument) return vscode.Uri.parse(typeof argument === 'string' ? argument : argument.skill.folderUri);
  const browse = async (options: vscode.OpenDialogOptions): Promise<vscode.Uri | undefined> =>
    (await vscode.window.showOpenDialog(options))?.[0];
  // Only macOS has a dialog that takes both files and folders.
  const items: (vscode.QuickPickItem & { choose: () => Promise<vscode.Uri | undefined> })[] = [
    {
      label: vscode.l10n.t('A folder…'),
      choose: () => browse({ canSelectFolders: true, canSelectFiles: false }),
    },
    { label: vscode.l10n.t('A zip…'), choose: () => browse({ filters: { Zip: ['zip', 'skill'] } }) },
    ...(await server.request(listSkills, null)).map(({ name, description, folderUri }) => ({
      label: name,
      detail: description,
      choose: () => Promise.resolve(vscode.Uri.parse(folderUri)),
    })),
  ];
  const placeHolder = vscode.l10n.t('Choose what to inspect');
  return answered((await pick(items, { placeHolder })).choose());
}

async function packWithPrompt(services: Services, argument: SkillArgument): Promise<void> {
  const { name, folderUri } = await chooseSkill(services, argument);
  // The zip is made from the files on disk.
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty && document.uri.toString().startsWith(`${folderUri}/`) && !(await document.save()))
      throw new vscode.CancellationError();
  }
  const pack = async (zipUri?: string): Promise<PackResult> => {
    const result = await services.server.request(packSkill, { folderUri, zipUri });
    if (result.refusals.length === 0) return result;
    const message = vscode.l10n.t('{0} was not packed, because the upload would be rejected.', name);
    void vscode.window.showErrorMessage(message, { modal: true, detail: result.refusals.join('\n\n') });
    throw new vscode.CancellationError();
  };
  // A refusal should come before the question.
  await pack();
  const folder = vscode.Uri.parse(folderUri);
  const home = vscode.workspace.getWorkspaceFolder(folder)?.uri ?? folder;
  const defaultUri = vscode.Uri.joinPath(home, `${name}.zip`);
  const zip = await answered(vscode.window.showSaveDialog({ defaultUri, filters: { Zip: ['zip'] } }));
  const { warnings, files, leftOut } = await pack(zip.toString());
  const done = vscode.l10n.t(
    'Packed {1} into {0}.',
    vscode.workspace.asRelativePath(zip),
    plural.files(files.length),
  );
  const message = leftOut.length > 0 ? `${done} ${vscode.l10n.t('Left out: {0}', leftOut.join(', '))}` : done;
  if (warnings.length === 0) showInfo(message);
  else void vscode.window.showWarningMessage(message, { modal: true, detail: warnings.join('\n\n') });
}
