import * as l10n from '@vscode/l10n';
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { endChildrenOnExit } from '../base/process';
import { catalog } from './features/catalog';
import { codeActions } from './features/code-actions';
import { diagnostics } from './features/diagnostics';
import { editing } from './features/editing';
import { history } from './features/history';
import { impact } from './features/impact';
import { models } from './features/models';
import { overlap } from './features/overlap';
import { registry } from './features/registry';
import { routing } from './features/routing';
import { testing } from './features/testing';
import { tuning } from './features/tuning';
import { Files } from './files';
import { trustGranted, type Settings } from './protocol';
import { Session } from './session';

const features = [
  diagnostics,
  codeActions,
  registry,
  editing,
  catalog,
  overlap,
  impact,
  models,
  routing,
  testing,
  history,
  tuning,
];

const connection = process.argv.includes('--node-ipc')
  ? createConnection()
  : createConnection(process.stdin, process.stdout);
const files = new Files(connection);

connection.onInitialize((client) => {
  const session = new Session(connection, client, files);
  if (session.options.translations) l10n.config({ contents: session.options.translations });
  for (const feature of features) feature.register(session);
  connection.onInitialized(() => follow(session));
  const capabilities: ServerCapabilities = {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
  return {
    serverInfo: { name: 'Skilldesk' },
    capabilities: features.reduce<ServerCapabilities>(
      (all, feature) => ({ ...all, ...feature.capabilities }),
      capabilities,
    ),
  };
});
connection.listen();
endChildrenOnExit();

function follow(session: Session): void {
  const { capabilities, workspaceFolders, rootUri } = session.client;
  const followUserSkills = (): void =>
    files.includeUserSkills(session.settings.registry?.includeUserSkills === true);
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
  }
}
