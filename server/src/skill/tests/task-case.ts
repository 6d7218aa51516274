import * as l10n from '@vscode/l10n';
import { nameOf } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { DataDocument } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { CRITERIA_FILE } from './places';
import { sentenceIn, topLevelItemsOf } from './values';

const TASK_FILE = /^(task|prompt|instructions?)\.md$/;
const PROMPT_SECTION = /^#+ (?:user )?(?:prompt|request)\b.*\n([^]*?)(?=^#+ |(?![^]))/gim;
const WORKSPACE_SECTION = /^#+ (set-?up|(input|output) (files|spec))/im;

interface Task {
  readonly source: SourceFile;
  readonly files: readonly SourceFile[];
  readonly document: DataDocument;
  readonly prompt: string;
  readonly criteria: readonly string[];
  readonly others: readonly string[];
  readonly inAgent: { readonly unsupported?: string };
}

/** A case whose folder holds the request as Markdown and its criteria as data, such as `task.md` and `criteria.json`. */
export function readTask(
  paths: readonly string[],
  read: (path: string) => SourceFile | undefined,
): Task | undefined {
  const [taskPath, criteriaPath] = [TASK_FILE, CRITERIA_FILE].map((names) =>
    paths.find((path) => names.test(nameOf(path))),
  );
  if (!taskPath || !criteriaPath) return undefined;
  const [task, source] = [read(taskPath), read(criteriaPath)];
  if (!task || !source) return undefined;
  const document = parseData(source);
  const text = task.text.replaceAll('\r\n', '\n');
  // Beside a section for the prompt, the rest of the file gives the answer away.
  const prompts = [...text.matchAll(PROMPT_SECTION)].map(([, section = '']) => section);
  const others = prompts.length > 1 || WORKSPACE_SECTION.test(text) ? [l10n.t('a prepared workspace')] : [];
  return {
    source,
    files: [task, source],
    document,
    prompt: (prompts[0] ?? text).trim(),
    criteria: topLevelItemsOf(document.root)
      .map((item) => sentenceIn(source, item))
      .filter(Boolean),
    others,
    // An agent can do the set-up only if it is part of the request.
    inAgent: { unsupported: prompts.length > 0 ? others[0] : undefined },
  };
}
