import * as l10n from '@vscode/l10n';
import { CodeActionKind, type CodeAction, type CodeActionParams, type Command } from 'vscode-languageserver';
import { checkablesAt, findingsOf } from '../../api/findings';
import { fixFile, removeBom, waysToSilence } from '../../api/fix';
import type { Finding, Fix, FollowUp } from '../../api/types';
import { canApply } from '../capabilities';
import { digestsOf, pathOf, rangeOf, uriOf } from '../convert';
import { diagnosticOf } from '../diagnostic';
import { REMOVE_BOM_COMMAND } from '../protocol';
import type { Session } from '../session';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.skilldesk`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];

export function registerCodeActions(session: Session): void {
  session.connection.onCodeAction((params) => actionsFor(session, params));
  // Actions are sent whole. Our client uses this step to check an edit against the digests in `data`.
  session.connection.onCodeActionResolve((action) => action);
  session.connection.onExecuteCommand(({ arguments: [uri] = [] }) => {
    removeBom(session.project, pathOf(String(uri)));
    session.files.changedOnDisk([String(uri)]);
  });
}

/** Works from the findings, not from the diagnostics that the client shows, so a hidden duplicate keeps its fixes. */
function actionsFor(session: Session, { textDocument, range, context }: CodeActionParams): CodeAction[] {
  const { project } = session;
  const path = pathOf(textDocument.uri);
  const inFile = checkablesAt(project, path)
    .flatMap((item) => findingsOf(project, item))
    .filter((finding) => finding.source.path === path);
  const isWanted = (kind: string): boolean => context.only?.some((only) => kind.startsWith(only)) ?? false;
  const fixAll = isWanted(FIX_ALL) ? fixAllActions(session, inFile, FIX_ALL) : [];
  if (context.only && !isWanted(CodeActionKind.QuickFix)) return fixAll;

  const here = inFile.filter((finding) => {
    const { start, end } = rangeOf(finding);
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  const fixable = inFile.filter((finding) => finding.fixes().some((fix) => fix.isSafe));
  const offersFixAll = fixable.length > 1 && here.some((finding) => fixable.includes(finding));
  const actions = [
    ...here.flatMap((finding) => quickFixes(session, finding, finding.fixes())),
    ...(offersFixAll ? fixAllActions(session, inFile, CodeActionKind.QuickFix) : []),
    ...here.flatMap((finding) => quickFixes(session, finding, waysToSilence(project, finding))),
  ];
  // Two findings of one rule on a line are silenced by the same edit.
  return [
    ...new Map(actions.map((action) => [JSON.stringify([action.title, action.edit]), action])).values(),
    ...fixAll,
  ];
}

function quickFixes(session: Session, finding: Finding, fixes: readonly Fix[]): CodeAction[] {
  const usable = fixes.filter(
    ({ followUp, changes }) =>
      (!followUp || session.options.hasEditorCommands || changes.length > 0) &&
      canApply(session.client.capabilities, changes),
  );
  return usable.map((fix) => ({
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnosticOf(finding)],
    isPreferred: fix.isSafe,
    edit: session.editOf(fix.changes),
    data: digestsOf(fix.changes),
    command: commandOf(session, fix),
  }));
}

function commandOf(session: Session, { title, changes, followUp }: Fix): Command | undefined {
  const withBom = changes.find((change) => change.kind === 'remove-bom');
  if (withBom) return { title, command: REMOVE_BOM_COMMAND, arguments: [uriOf(withBom.source.path)] };
  return followUp && session.options.hasEditorCommands ? { title, ...commandFor(followUp) } : undefined;
}

function commandFor(followUp: FollowUp): Omit<Command, 'title'> {
  switch (followUp.kind) {
    case 'compare':
      return { command: 'skilldesk.openSideBySide', arguments: followUp.paths.map(uriOf) };
    case 'sharpen':
      return { command: 'skilldesk.sharpenOverlap', arguments: followUp.paths.map(uriOf) };
    case 'route':
      return { command: 'skilldesk.simulateRouting', arguments: followUp.request ? [followUp.request] : [] };
    case 'select':
      return { command: 'skilldesk.selectBlank', arguments: [uriOf(followUp.path), followUp.text] };
  }
}

function fixAllActions(session: Session, [finding]: readonly Finding[], kind: CodeActionKind): CodeAction[] {
  const changes = finding ? fixFile(session.project, finding) : [];
  if (changes.length === 0 || !canApply(session.client.capabilities, changes)) return [];
  const title = l10n.t('Apply all safe Skilldesk fixes');
  return [{ title, kind, edit: session.editOf(changes), data: digestsOf(changes) }];
}
