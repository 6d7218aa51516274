import * as l10n from '@vscode/l10n';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import { textAt, type Location, type SourceFile, type TextEdit } from '../base/source';
import type { Fix } from './finding';
import { changeConfig } from '../project/config-change';

export type Safety = 'safe' | 'unsafe';

export function editFix(title: string, safety: Safety, source: SourceFile, ...edits: TextEdit[]): Fix {
  return { title, isSafe: safety === 'safe', changes: [{ kind: 'edit', source, edits }] };
}

/** For a change that only the author can decide on. */
export function unsafeFix(title: string, ...changes: FileChange[]): Fix {
  return { title, isSafe: false, changes };
}

export function replaceFix({ source, span }: Location, text: string, safety: Safety = 'unsafe'): Fix {
  return editFix(l10n.t('Change to {0}', text), safety, source, { span, text });
}

export function quoteFix({ source, span }: Location, safety: Safety): Fix {
  const written = textAt(source, span);
  const fix = editFix(l10n.t('Put the value in quotes'), safety, source, { span, text: quoted(written) });
  return { ...fix, intent: { values: [{ span, reads: folded(written) }] } };
}

/** What YAML makes of the line breaks in a text: a space of one, and a line break of each further one. */
export function folded(written: string): string {
  return written.replace(
    /(?<![ \t])[ \t]*\r?\n[ \t\r\n]*/g,
    (gap) => gap.replace(/[^\n]/g, '').slice(1) || ' ',
  );
}

/** Unquoted YAML text in quotes. Line breaks stay, as they fold in the same way inside quotes. */
export function quoted(written: string): string {
  return /["\\]/.test(written) ? `'${written.replaceAll("'", "''")}'` : `"${written}"`;
}

/** Edits `skilldesk.yaml`. No fix where the file has no place for the edit, which another rule reports. */
export function configFixes(title: string, ...change: Parameters<typeof changeConfig>): Fix[] {
  try {
    return [unsafeFix(title, changeConfig(...change))];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
