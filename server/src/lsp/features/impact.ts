import { CodeLensRefreshRequest } from 'vscode-languageserver';
import { ImpactTracker } from '../../api/impact';
import { replayAgainst } from '../../api/usage/replay';
import { pathOf, rangeOf, uriOf, withUri } from '../convert';
import { testSettingsOf } from '../engines';
import { movedQueries, replayUsage, SHOW_IMPACT_COMMAND } from '../protocol';
import type { Session } from '../session';

const REFRESH_DELAY_MS = 30;

export function registerImpact(session: Session): void {
  const { client, connection, files, usage } = session;
  let timer: NodeJS.Timeout | undefined;
  // An edit to one skill moves the figures over its rivals too.
  const refresh = (): void => {
    if (!client.capabilities.workspace?.codeLens?.refreshSupport) return;
    clearTimeout(timer);
    const ask = (): void => void connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
    timer = setTimeout(ask, REFRESH_DELAY_MS);
  };
  const tracker = new ImpactTracker(session.project, refresh);
  files.changed.event(refresh);
  session.settingsChanged.event(refresh);
  session.intentsChanged.event(refresh);
  usage.wasRead.event(refresh);

  connection.onCodeLens(async ({ textDocument }) => {
    if (session.settings.impact?.enabled === false) return [];
    await files.scanned;
    const summary = await tracker.summary(pathOf(textDocument.uri), testSettingsOf(session).host, usage.logs);
    if (!summary) return [];
    const { title, file, key, since } = summary;
    const command = session.options.hasEditorCommands ? SHOW_IMPACT_COMMAND : '';
    return [{ range: rangeOf(key), command: { title, command, arguments: [uriOf(file), since] } }];
  });
  session.answer(movedQueries, async ({ uri }) => {
    const moves = await tracker.moves(pathOf(uri), testSettingsOf(session).host);
    return moves.map((move) => ({ ...withUri(move), line: move.line - 1 }));
  });
  session.answer(replayUsage, async ({ ref }) => {
    const [logs, { host }] = [usage.requireLogs(), testSettingsOf(session)];
    if (ref === undefined) return tracker.replay(logs, host);
    return { ...(await replayAgainst(session.project, logs, ref, host)), since: { ref } };
  });
}
