import * as vscode from 'vscode';

/** Markdown suggests nothing unasked, so the first letter of a key in a skill's frontmatter asks. */
export function suggestKeysInMarkdown(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change], reason }) => {
    const isSkill = document.languageId === 'markdown' && document.uri.path.endsWith('/SKILL.md');
    if (!isSkill || reason || document !== vscode.window.activeTextEditor?.document) return;
    if (change?.range.start.character !== 0 || !/^[a-z]$/.test(change.text)) return;
    const above = document.getText(new vscode.Range(new vscode.Position(0, 0), change.range.start));
    if (above.startsWith('---') && !above.includes('\n---'))
      void vscode.commands.executeCommand('editor.action.triggerSuggest', { auto: true });
  });
}
