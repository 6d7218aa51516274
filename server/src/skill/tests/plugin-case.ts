import * as l10n from '@vscode/l10n';
import {
  entriesOf,
  itemsOf,
  nodeAt,
  stringOf,
  writtenText,
  type DataDocument,
  type DataNode,
} from '../../formats/node';
import { parseData } from '../../formats/parse';
import { bodyStartOf, readFrontmatter } from '../frontmatter';
import { describeReadFault } from '../../base/faults';
import { childPath, nameOf } from '../../base/paths';
import { legibleText, textAt, type SourceFile } from '../../base/source';
import type { Workspace } from '../../base/workspace';
import type { EvalCase } from './case';
import { exactCheckIn } from './checks';
import { CASE_FILE, closedFolder, entriesIn, PROMPT_FILE, readConfined, type Confines } from './places';
import { readTask } from './task-case';
import { hasKeyLike } from './values';

const GRADER_FILE = /^(?!readme\.).*\.md$/i;

/** One folder of `claude plugin eval`: a `prompt.md`, a `case.yaml` or both, and graders. */
export interface PluginCase {
  readonly name: string;
  readonly source: SourceFile;
  /** The `case.yaml`, if there is one. */
  readonly document: DataDocument | undefined;
  readonly prompt: string;
  readonly triggers: readonly TriggerCheck[];
  /** What its `llm` graders ask. */
  readonly criteria: readonly string[];
  /** The kinds of grader and set-up that need more than a chat model. */
  readonly others: readonly string[];
  /** What a real agent makes of those. */
  readonly inAgent: Partial<Pick<EvalCase, 'checks' | 'files' | 'setupScript' | 'unsupported'>>;
  /** A file of the case that cannot be used. Without it the case would test less than was meant. */
  readonly damage: { readonly source: SourceFile; readonly message: string } | undefined;
}

export interface TriggerCheck {
  /** The words of its `input_match`, among which are skills' names. The pattern itself is never run. */
  readonly words: readonly string[];
  readonly shouldTrigger: boolean;
}

interface Grader {
  readonly source: SourceFile;
  readonly node: DataNode | undefined;
  readonly text: (key: string) => string | undefined;
  readonly body: string;
}

export function readPluginCase(
  workspace: Workspace,
  confines: Confines,
  folder: string,
): PluginCase | undefined {
  const read = (path: string): SourceFile | undefined => readConfined(workspace, confines, path);
  const files = entriesIn(workspace, confines, folder, 'file');
  const [promptFile, caseFile] = [PROMPT_FILE, CASE_FILE]
    .map((name) => childPath(folder, name))
    .map((path) => (files.includes(path) ? read(path) : undefined));
  const task = !caseFile && readTask(files, read);
  if (task) return { ...task, name: nameOf(folder), triggers: [], damage: damageIn(task.files, []) };
  const source = caseFile ?? promptFile;
  if (!source) return undefined;
  const document = caseFile && parseData(caseFile);
  const graderFiles = entriesIn(workspace, confines, folder, 'folder')
    .filter((path) => nameOf(path) === 'graders')
    .flatMap(
      (graderFolder) =>
        closedFolder(workspace, confines, graderFolder) ??
        entriesIn(workspace, confines, graderFolder, 'file').flatMap(
          (path) => (GRADER_FILE.test(nameOf(path)) && read(path)) || [],
        ),
    );
  const all = [
    ...itemsOf(nodeAt(document?.root, 'graders')).map((node) => graderAt(source, node, '')),
    ...graderFiles.map((file) => graderAt(file, readFrontmatter(file)?.root, bodyOf(file))),
  ];
  const graders = all.filter(({ text }) => text('type'));
  // Other tools keep a `prompt.md` too, but with files of their own beside it.
  const isUnfinished =
    !caseFile &&
    /\/evals\//.test(folder.slice(confines.boundary.length)) &&
    workspace.list(folder).every(({ name }) => name === PROMPT_FILE || name === 'graders');
  if (graders.length + graderFiles.length === 0 && !isUnfinished && !(document && isCaseFile(document)))
    return undefined;

  // With `min: 0` and room above it, the skill may be used or not.
  const isTrigger = ({ text }: Grader): boolean =>
    text('type') === 'tool_used' && text('tool') === 'Skill' && (text('min') !== '0' || text('max') === '0');
  const isRubric = ({ text }: Grader): boolean =>
    text('type') === 'llm' && (text('focus') ?? 'last_message') === 'last_message';
  const others = graders.filter((grader) => !isTrigger(grader) && !isRubric(grader));
  const written = stringOf(nodeAt(document?.root, 'execution', 'prompt') ?? nodeAt(document?.root, 'prompt'));
  return {
    name: nameOf(folder),
    source,
    document,
    prompt: (promptFile && bodyOf(promptFile)) || (written?.trim() ?? ''),
    damage: damageIn([promptFile, caseFile, ...graderFiles], all),
    triggers: graders.filter(isTrigger).map(triggerCheckOf),
    criteria: graders
      .filter(({ text }) => text('type') === 'llm')
      .flatMap(({ text, body }) => text('criteria')?.trim() || body || []),
    inAgent: inAgent(others, source, nodeAt(document?.root, 'context')),
    others: [
      ...new Set(others.flatMap(({ text }) => text('type') ?? [])),
      ...(nodeAt(document?.root, 'context') ? ['context'] : []),
    ],
  };
}

function inAgent(
  graders: readonly Grader[],
  source: SourceFile,
  context: DataNode | undefined,
): PluginCase['inAgent'] {
  const exact = graders.filter(({ text }) => text('type') !== 'llm');
  const checks = exact.map((grader) => exactCheckIn(grader.source, grader.node, grader.body));
  const unsupported = new Set([
    ...exact.flatMap(({ text }, position) => (checks[position] ? [] : (text('type') ?? []))),
    // No MCP server is started, real or mock, and no subagent.
    ...graders.flatMap(
      ({ text }) => /^(mcp__.*|mock_calls|Agent|Task)$/.exec(text('tool') ?? text('focus') ?? '')?.[0] ?? [],
    ),
    ...entriesOf(context).flatMap(({ key }) => (['scaffold_script', 'add_dirs'].includes(key) ? [] : key)),
  ]);
  const read = checks.flatMap((check) => check ?? []);
  return {
    checks: read.length > 0 ? read : undefined,
    files: itemsOf(nodeAt(context, 'add_dirs')).flatMap((folder) => writtenText(source, folder) ?? []),
    setupScript: writtenText(source, nodeAt(context, 'scaffold_script')),
    unsupported: [...unsupported].join(', ') || undefined,
  };
}

/** True also for a case file that is damaged, or cut off before its graders. */
function isCaseFile({ source, root }: DataDocument): boolean {
  const text = legibleText(source);
  return !text.includes(':') || /^(graders|execution):/m.test(text) || hasKeyLike(root, 'graders');
}

function damageIn(
  files: readonly (SourceFile | undefined)[],
  graders: readonly Grader[],
): PluginCase['damage'] {
  const unread = files.find((file) => file?.fault);
  if (unread?.fault) return { source: unread, message: describeReadFault(unread.fault) };
  for (const { source, node, text, body } of graders) {
    const needed = !text('type') ? 'type' : text('type') === 'tool_used' ? 'tool' : undefined;
    const lacksCriteria = text('type') === 'llm' && !body && !text('criteria');
    const isMisspelt = !text('input_match') && hasKeyLike(node, 'input_match');
    const missing =
      needed && !text(needed) ? needed : lacksCriteria ? 'criteria' : isMisspelt && 'input_match';
    if (missing)
      return { source, message: l10n.t('A grader has no "{0}", so its case cannot run. Add one.', missing) };
  }
  return undefined;
}

function graderAt(source: SourceFile, node: DataNode | undefined, body: string): Grader {
  const text = (key: string): string | undefined => {
    const value = nodeAt(node, key);
    return value && (writtenText(source, value) ?? textAt(source, value.span));
  };
  return { source, node, text, body };
}

function triggerCheckOf({ text }: Grader): TriggerCheck {
  const pattern = (text('input_match') ?? '').replace(/\\-/g, '-').replace(/\[[^[\]]*\]|\\.|"skill"/g, ' ');
  return { words: pattern.match(/[\p{L}\p{N}_-]+/gu) ?? [], shouldTrigger: text('max') !== '0' };
}

function bodyOf(source: SourceFile): string {
  return source.text
    .slice(bodyStartOf(readFrontmatter(source)))
    .trim()
    .replaceAll('\r\n', '\n');
}
