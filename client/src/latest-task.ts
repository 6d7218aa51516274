import * as vscode from 'vscode';

/** Work of which only the newest matters: starting it again cancels the one before. */
export class LatestTask implements vscode.Disposable {
  private current: vscode.CancellationTokenSource | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** Work must check its token before it shows anything. */
  async run(work: (token: vscode.CancellationToken) => Promise<void>): Promise<void> {
    this.cancel();
    const { token } = (this.current = new vscode.CancellationTokenSource());
    try {
      await work(token);
    } catch (error) {
      if (!token.isCancellationRequested) this.onError(error);
    }
  }

  cancel(): void {
    this.current?.cancel();
  }

  dispose(): void {
    this.cancel();
  }
}
