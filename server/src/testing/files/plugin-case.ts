import {
  itemsOf,
  nodeAt,
  stringOf,
  writtenText,
  type DataDocument,
  type DataNode,
} from '../../skill/data/node';
import { parseData } from '../../skill/data/parse';
import { bodyStartOf, readFrontmatter } from '../../skill/frontmatter';
import { childPath, nameOf } from '../../workspace/paths';
import { textAt, type SourceFile } from '../../workspace/source';
import type { Workspace } from '../../workspace/workspace';
import { CASE_FILE, entriesIn, PROMPT_FILE } from './places';

/** One folder of `claude plugin eval`: a `prompt.md`, a `case.yaml` or both, and graders. */
export interface PluginCase {
  readonly name: string;
  readonly source: SourceFile;
  /** The `case.yaml`, if there is one. */
  readonly document: DataDocument | undefined;
  readonly prompt: string;
  readonly triggers: readonly TriggerCheck[];
  /** What its `llm` graders ask of the reply. */
  readonly criteria: readonly string[];
  /** The kinds of grader and set-up that only Claude Code itself can run. */
  readonly others: readonly string[];
}

export interface TriggerCheck {
  /** The words of its `input_match`, among which are skills' names. The pattern itself is never run. */
  readonly words: readonly string[];
  readonly shouldTrigger: boolean;
}

interface Grader {
  readonly text: (key: string) => string | undefined;
  readonly body: string;
}

export function readPluginCase(workspace: Workspace, folder: string): PluginCase | undefined {
  const files = entriesIn(workspace, folder, 'file');
  const [promptFile, caseFile] = [PROMPT_FILE, CASE_FILE].map((name) =>
    files.includes(childPath(folder, name)) ? workspace.read(childPath(folder, name)) : undefined,
  );
  const source = caseFile ?? promptFile;
  if (!source) return undefined;
  const document = caseFile && parseData(caseFile);
  const graderFiles = entriesIn(workspace, folder, 'folder')
    .filter((path) => nameOf(path) === 'graders')
    .flatMap((path) => entriesIn(workspace, path, 'file'))
    .flatMap((path) => (path.endsWith('.md') && workspace.read(path)) || []);
  const graders = [
    ...itemsOf(nodeAt(document?.root, 'graders')).map((node) => graderAt(source, node, '')),
    ...graderFiles.map((file) => graderAt(file, readFrontmatter(file)?.root, bodyOf(file))),
  ].filter(({ text }) => text('type'));
  if (graders.length === 0 && !(document?.faults.length && /^graders:/m.test(source.text))) return undefined;

  const isTrigger = ({ text }: Grader): boolean => text('type') === 'tool_used' && text('tool') === 'Skill';
  const isRubric = ({ text }: Grader): boolean =>
    text('type') === 'llm' && (text('focus') ?? 'last_message') === 'last_message';
  const others = graders.filter((grader) => !isTrigger(grader) && !isRubric(grader));
  const written = stringOf(nodeAt(document?.root, 'execution', 'prompt') ?? nodeAt(document?.root, 'prompt'));
  return {
    name: nameOf(folder),
    source,
    document,
    prompt: (promptFile && bodyOf(promptFile)) || (written?.trim() ?? ''),
    triggers: graders.filter(isTrigger).map(triggerCheckOf),
    criteria: graders.filter(isRubric).flatMap(({ text, body }) => text('criteria')?.trim() || body || []),
    others: [
      ...new Set(others.flatMap(({ text }) => text('type') ?? [])),
      ...(nodeAt(document?.root, 'context') ? ['context'] : []),
    ],
  };
}

function graderAt(source: SourceFile, node: DataNode | undefined, body: string): Grader {
  const text = (key: string): string | undefined => {
    const value = nodeAt(node, key);
    return value && (writtenText(source, value) ?? textAt(source, value.span));
  };
  return { text, body };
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
