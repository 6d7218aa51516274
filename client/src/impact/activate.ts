import * as vscode from 'vscode';
import {
  movedQueries,
  SHOW_IMPACT_COMMAND,
  type ImpactBaseline,
  type MovedQuery,
} from '../../../server/src/lsp/protocol';
import { registerCommand, type Services, type Feature } from '../feature';
import { compare } from '../history/compare';
import { showLine } from '../open';
import { pick } from '../prompts';

interface Choice extends vscode.QuickPickItem {
  readonly run?: () => unknown;
}

const ICONS = { worse: 'arrow-down', better: 'arrow-up', same: 'arrow-right' };

export const activateImpact: Feature = (services) => {
  registerCommand(services, SHOW_IMPACT_COMMAND, (uri: string, since: ImpactBaseline = 'commit') =>
    showImpact(services, uri, since),
  );
};

async function showImpact(services: Services, uri: string, since: ImpactBaseline): Promise<void> {
  const moved = await services.server.request(movedQueries, { uri });
  const caseIds = moved.map(({ caseId }) => caseId);
  const confirm: Choice = {
    label: vscode.l10n.t('Confirm These with the Model'),
    iconPath: new vscode.ThemeIcon('play'),
    run: () => compare(services, { baseline: { ref: 'HEAD' }, withModel: true, caseIds }),
  };
  const command = (label: string, icon: string, id: string): Choice => ({
    label,
    iconPath: new vscode.ThemeIcon(icon),
    run: () => vscode.commands.executeCommand(id, uri),
  });
  const separator = { label: '', kind: vscode.QuickPickItemKind.Separator };
  const choices: Choice[] = [
    ...(moved.length > 0 && since === 'commit' ? [confirm, separator] : []),
    ...worstFirst(moved).map(choiceOf),
    separator,
    command(vscode.l10n.t('Draft Tests'), 'beaker', 'skilldesk.draftTests'),
    command(vscode.l10n.t('Improve the Description'), 'sparkle', 'skilldesk.improveDescription'),
    command(vscode.l10n.t('Replay Logged Requests'), 'graph', 'skilldesk.showUsage'),
  ];
  const title = titleOf(moved.length > 0, since);
  await (await pick(choices, { title, matchOnDetail: true })).run?.();
}

function titleOf(hasMoves: boolean, since: ImpactBaseline): string {
  if (since === 'opened') {
    return hasMoves
      ? vscode.l10n.t('Test queries that go to another skill since the files were opened (offline estimate)')
      : vscode.l10n.t('Every test query is routed as it was when the files were opened (offline estimate)');
  }
  return hasMoves
    ? vscode.l10n.t('Test queries that go to another skill since the last commit (offline estimate)')
    : vscode.l10n.t('Every test query is routed as it was at the last commit (offline estimate)');
}

function worstFirst(moved: readonly MovedQuery[]): MovedQuery[] {
  return Object.keys(ICONS).flatMap((effect) => moved.filter((one) => one.effect === effect));
}

function choiceOf({ query, from, to, effect, uri, line }: MovedQuery): Choice {
  const none = vscode.l10n.t('no skill');
  const effects = { worse: vscode.l10n.t('now wrong'), better: vscode.l10n.t('now right'), same: '' };
  return {
    label: query,
    detail: [`${from ?? none} → ${to ?? none}`, effects[effect]].filter(Boolean).join(' · '),
    iconPath: new vscode.ThemeIcon(ICONS[effect]),
    run: () => showLine(uri, line),
  };
}
