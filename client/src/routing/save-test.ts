import * as vscode from 'vscode';
import {
  addRoutingCase,
  listSkills,
  type RouteQuestion,
  type RouteView,
  type SkillSummary,
} from '../../../server/src/lsp/protocol';
import { addTests } from '../apply-edit';
import { chooseSkill } from '../choose-skill';
import { type Services } from '../feature';
import { pick } from '../prompts';
import type { Notice } from '../webview/notice';

/** `expectedUri` is null for no skill, and undefined to ask. `shown` is the answer on the page. */
export async function saveTest(
  services: Services,
  { query, history }: RouteQuestion,
  expectedUri: string | null | undefined,
  shown: RouteView | undefined,
): Promise<Notice> {
  const { server } = services;
  const skills = await server.request(listSkills, null);
  const uri = expectedUri === undefined ? await chooseExpected(skills) : expectedUri;
  const expected = skills.find((skill) => skill.uri === uri);
  if (uri !== null && !expected)
    throw new Error(vscode.l10n.t('That skill is gone, so no test was added. Choose another.'));
  // A test that the expected skill cannot hold is kept with the skill that came nearest to taking it.
  const holders = new Set(skills.filter(canHoldTests).map((skill) => skill.uri));
  const owner =
    [uri, ...(shown?.candidates ?? []).map((candidate) => candidate.uri)].find(
      (one) => one && holders.has(one),
    ) ?? (await chooseSkill(services, undefined)).uri;

  const isWinner = shown?.decision.kind === 'skill' && shown.decision.uri === uri;
  const given = isWinner ? shown.arguments : undefined;
  const areSound = given?.problems.length === 0;
  const added = {
    uri: owner,
    query,
    history,
    expected: expected?.name ?? null,
    arguments: areSound ? given.values : undefined,
  };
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

function canHoldTests({ scope, isLoose }: SkillSummary): boolean {
  return scope === 'project' && !isLoose;
}
