import type { SourceFile, TextEdit } from '../workspace/source';
import type { Fix } from './finding';

export function editFix(
  title: string,
  safety: 'safe' | 'unsafe',
  source: SourceFile,
  ...edits: TextEdit[]
): Fix {
  return { title, isSafe: safety === 'safe', changes: [{ kind: 'edit', source, edits }] };
}
