import * as vscode from 'vscode';
import {
  addRoutingCase,
  listSkills,
  type RouteQuestion,
  type RouteView,
  type SkillSummary,
} from '../../../server/src/lsp/protocol';
import { addTests } from '../apply-edit';
import { type Services } from '../feature';
import { pick } from '../prompts';
import type { Notice } from '../webview/notice';

/** `expectedUri` is null for no skill, and undefined to ask. `shown` is the answer on the page. */
export async function saveTest(
  { server }: Services,
  { query, history }: RouteQuestion,
  expectedUri: string | null | undefined,
  shown: RouteView | undefined,
): Promise<Notice> {
  const uri =
    expectedUri === undefined ? await chooseExpected(await server.request(listSkills, null)) : expectedUri;
  const isWinner = shown?.decision.kind === 'skill' && shown.decision.uri === uri;
  const given = isWinner ? shown.arguments : undefined;
  const areSound = given?.problems.length === 0;
  const added = { query, history, expectedUri: uri, arguments: areSound ? given.values : undefined };
  const notice = await addTests(server, () => server.request(addRoutingCase, added));
  if (!given || areSound) return notice;
  const warning = vscode.l10n.t(
    'The arguments have problems, so they were left out. Add the right ones to the test.',
  );
  return { ...notice, warnings: [...(notice.warnings ?? []), warning] };
}

async function chooseExpected(skills: readonly SkillSummary[]): Promise<string | null> {
  const items = [
    { label: vscode.l10n.t('No skill'), uri: null },
    ...skills.map(({ name, description, uri }) => ({ label: name, detail: description, uri })),
  ];
  const placeHolder = vscode.l10n.t('Which skill should take this request?');
  return (await pick(items, { placeHolder, matchOnDetail: true })).uri;
}
