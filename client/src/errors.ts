import * as vscode from 'vscode';
import type { Notice } from './webview/notice';

const REQUEST_CANCELLED = -32800;

export function isCancellation(error: unknown): boolean {
  return (
    error instanceof vscode.CancellationError ||
    (error as { code?: unknown } | null)?.code === REQUEST_CANCELLED
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** None for a cancel. */
export function noticeOf(error: unknown): Notice | undefined {
  return isCancellation(error) ? undefined : { kind: 'error', text: messageOf(error) };
}
