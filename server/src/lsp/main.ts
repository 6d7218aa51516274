import * as l10n from '@vscode/l10n';
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { endChildrenOnExit } from '../base/process';
import { registerCatalog } from './features/catalog';
import { CODE_ACTION_KINDS, registerCodeActions } from './features/code-actions';
import { registerEditing } from './features/editing';
import { registerHistory } from './features/history';
import { registerImpact } from './features/impact';
import { registerModels } from './features/models';
import { registerOverlap } from './features/overlap';
import { registerRegistry } from './features/registry';
import { registerRouting } from './features/routing';
import { registerRunning } from './features/running';
import { registerShipping } from './features/shipping';
import { registerTesting } from './features/testing';
import { registerTuning } from './features/tuning';
import { registerUsage } from './features/usage';
import { Files } from './files';
import { REMOVE_BOM_COMMAND, trustGranted, type Settings } from './protocol';
import { Session } from './session';

const features = [
  registerCodeActions,
  registerRegistry,
  registerEditing,
  registerCatalog,
  registerShipping,
  registerOverlap,
  registerImpact,
  registerModels,
  registerRouting,
  registerRunning,
  registerTesting,
  registerHistory,
  registerTuning,
  registerUsage,
];

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS, resolveProvider: true },
  executeCommandProvider: { commands: [REMOVE_BOM_COMMAND] },
  completionProvider: { triggerCharacters: [' ', '"', '/', '$'] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: { label: 'Skilldesk' },
  workspaceSymbolProvider: true,
  codeLensProvider: {},
};

const connection = process.argv.includes('--node-ipc')
  ? createConnection()
  : createConnection(process.stdin, process.stdout);
const files = new Files(connection);

connection.onInitialize((client) => {
  const session = new Session(connection, client, files);
  if (session.options.translations) l10n.config({ contents: session.options.translations });
  for (const register of features) register(session);
  connection.onInitialized(() => follow(session));
  return { serverInfo: { name: 'Skilldesk' }, capabilities: CAPABILITIES };
});
connection.listen();
endChildrenOnExit();

function follow(session: Session): void {
  const { capabilities, workspaceFolders, rootUri } = session.client;
  const followUserSkills = ({ settings } = session): void =>
    files.includeUserSkills(settings.registry?.includeUserSkills === true);
  files.changeFolders(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
  followUserSkills();

  connection.onDidChangeConfiguration(({ settings }: { settings: { skilldesk?: Settings } | null }) => {
    session.settings = settings?.skilldesk ?? session.settings;
    followUserSkills();
    session.settingsChanged.fire();
  });
  session.listen(trustGranted, () => {
    session.isTrusted = true;
    session.settingsChanged.fire();
  });
  if (capabilities.workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      files.changeFolders(added, removed),
    );
  }
  if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    // Everything, because a skill may link to any file, and a moved folder is reported as itself alone.
    void connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: '**' }],
    });
    if (process.platform === 'linux') files.watchNewFolders();
  }
}
