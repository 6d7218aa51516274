import * as vscode from 'vscode';
import type { DiagnosticData } from '../../../server/src/lsp/protocol';
import { builtInDiagnostics, startOnOneLine } from './built-in';

type Show = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

interface Received {
  readonly diagnostics: vscode.Diagnostic[];
  readonly show: Show;
  shown?: vscode.Diagnostic[];
}

/** Hides a finding for just as long as VS Code itself reports the same thing on that line. */
export class DuplicateFilter {
  private readonly received = new Map<string, Received>();

  receive(uri: vscode.Uri, diagnostics: vscode.Diagnostic[], show: Show): void {
    this.received.set(uri.toString(), { diagnostics, show });
    this.review(uri);
  }

  /** Call when anyone's diagnostics for the file have changed. */
  review(uri: vscode.Uri): void {
    const file = this.received.get(uri.toString());
    if (!file) return;
    const theirs = file.diagnostics.some(mayBeDuplicate) ? builtInDiagnostics(uri).filter(isVisible) : [];
    const kept = file.diagnostics.filter(
      (ours) => !mayBeDuplicate(ours) || !theirs.some((other) => startOnOneLine(ours, other)),
    );
    if (file.shown?.length === kept.length && file.shown.every((shown, position) => shown === kept[position]))
      return;
    file.shown = kept;
    file.show(uri, kept);
  }

  /** Hidden ones included. */
  findingsIn(uri: vscode.Uri): readonly vscode.Diagnostic[] {
    return this.received.get(uri.toString())?.diagnostics ?? [];
  }

  clear(): void {
    for (const [uri, { show }] of this.received) show(vscode.Uri.parse(uri), []);
    this.received.clear();
  }
}

function mayBeDuplicate(diagnostic: vscode.Diagnostic): boolean {
  return (diagnostic as { data?: DiagnosticData }).data?.isBuiltIntoVsCode === true;
}

function isVisible({ severity }: vscode.Diagnostic): boolean {
  return severity !== vscode.DiagnosticSeverity.Hint;
}
