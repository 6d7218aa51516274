import * as l10n from '@vscode/l10n';
import type { ChatMessage, Chat, ChatReply, ChatRequest, Tool, ToolCall } from '../../engines/models/chat';
import { lacksTools, ModelError } from '../../engines/models/errors';
import { withoutThinking } from '../../engines/models/thinking';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import type { Workspace } from '../../base/workspace';
import type { ReadableFiles } from './readable-files';

const MAX_READING_TURNS = 8;
const MAX_FILE_CHARACTERS = 60_000;
const MAX_NOTICE_LENGTH = 300;

// Only the first sentence, or the one after a short opening such as "Sorry." or "Error 503:".
const OUTAGE_NOTICE =
  /^(.{0,20}[.:!,，。：]\s*)?(none of (the|our) \w+ (is|are) available|(the |our |this |all )?(upstream |api )?(servers?|services?|models?|providers?|upstream|system)\b[^.]{0,30}\b(unavailable|not available|overloaded|busy|down|at capacity)\b|(\d{3} )?(service unavailable|bad gateway|gateway time-?out|internal server error|too many requests|(rate limit|quota) (exceeded|reached))|(当前)?(服务器?|系统|模型)(暂时)?(繁忙|不可用|过载))/i;
const OUTAGE_TOPIC =
  /outage|incident|downtime|status|available|overload|busy|rate.limit|quota|error message|\b(429|5\d\d)\b|故障|繁忙|不可用|状态|报错/i;

export interface Task {
  readonly prompt: string;
  /** Absent for the run that shows what the skill adds. */
  readonly skill?: Skill;
  readonly skillFiles: ReadableFiles;
  readonly caseFiles: ReadableFiles;
  readonly workspace: Workspace;
  readonly signal?: AbortSignal;
}

export type Answer =
  { readonly text: string; readonly filesRead: readonly string[] } | { readonly lacks: string };

const REFUSAL = 'Refused. You can only call read_file, with one of the listed paths.';
const READ_FILE = toolWithText('read_file', 'Read one of the listed files.', 'path');
const REPORT_MISSING_TOOL = toolWithText(
  'report_missing_tool',
  'Give up, naming the tool you lack. Only for a task that cannot be done without running a program, using the network or making a file that is not text.',
  'tool',
);

/** Lets the model work on a task with nothing but the listed files to read. */
export async function answer(model: Chat, task: Task): Promise<Answer> {
  try {
    if (model.supportsTools) return await answerWithTools(model, task);
  } catch (error) {
    if (!lacksTools(error)) throw error;
  }
  return answerWithoutTools(model, task);
}

async function answerWithTools(model: Chat, task: Task): Promise<Answer> {
  const files = new Map([...task.skillFiles, ...task.caseFiles]);
  const system = systemPrompt(task, true);
  const tools = [...(files.size > 0 ? [READ_FILE] : []), REPORT_MISSING_TOOL];
  let messages: readonly ChatMessage[] = [{ role: 'user', text: task.prompt }];
  const filesRead = new Set<string>();
  const callsMade = new Set<string>();
  const serve = (call: ToolCall): ChatMessage => {
    const written = textIn(call, 'path');
    const name = files.has(written) ? written : written.replace(/^\.\//, '');
    const path = call.name === READ_FILE.name ? files.get(name) : undefined;
    if (path) filesRead.add(name);
    return { role: 'tool', call, text: path ? contentOf(task.workspace, path) : REFUSAL };
  };

  for (let turn = 0; turn < MAX_READING_TURNS; turn++) {
    const { text, toolCalls, replay } = await wholeReply(model, { system, tools, messages }, task.signal);
    const missingTool = toolCalls.find(({ name }) => name === REPORT_MISSING_TOOL.name);
    if (missingTool) return { lacks: textIn(missingTool, 'tool') };
    if (toolCalls.length === 0) return { text: withoutThinking(text), filesRead: [...filesRead] };
    const calls = JSON.stringify(toolCalls.map(({ name, input }) => [name, input]));
    if (callsMade.has(calls)) break;
    callsMade.add(calls);
    messages = [...messages, { role: 'assistant', text, toolCalls, replay }, ...toolCalls.map(serve)];
  }
  // A small model may read one file over and over for as long as it has the tool.
  return answerWithoutTools(model, {
    ...task,
    skillFiles: new Map([...task.skillFiles].filter(([name]) => filesRead.has(name))),
  });
}

async function answerWithoutTools(model: Chat, task: Task): Promise<Answer> {
  const messages: ChatMessage[] = [{ role: 'user', text: task.prompt }];
  const { text } = await wholeReply(model, { system: systemPrompt(task, false), messages }, task.signal);
  return { text: withoutThinking(text), filesRead: [...task.skillFiles.keys(), ...task.caseFiles.keys()] };
}

export async function wholeReply(
  model: Chat,
  request: ChatRequest,
  signal?: AbortSignal,
): Promise<ChatReply> {
  const isUsable = ({ text, toolCalls }: ChatReply): boolean =>
    toolCalls.length > 0 ? request.tools !== undefined : isAnswer(withoutThinking(text), request);
  const reply = await model.chat(request, { signal, isUsable });
  if (reply.isCut) throw new ModelError('cut-off', model.name, reply.finishReason);
  if (isUsable(reply)) return reply;
  throw new UserError(
    l10n.t(
      'The reply from {0} held no answer, so it was not graded. Try again, or choose another model.',
      model.name,
    ),
  );
}

/** A gateway may send its outage notice as the model's reply. Where the task is about outages, that may be the answer. */
function isAnswer(text: string, { messages }: ChatRequest): boolean {
  const isNotice = text.length <= MAX_NOTICE_LENGTH && OUTAGE_NOTICE.test(text);
  return text !== '' && (!isNotice || messages.some((message) => OUTAGE_TOPIC.test(message.text)));
}

function systemPrompt({ skill, skillFiles, caseFiles, workspace }: Task, canRead: boolean): string {
  const section = (title: string, files: ReadableFiles, budget: number): string[] => {
    const items = [...files].map(([name, path]) => {
      const content = canRead || budget <= 0 ? undefined : contentOf(workspace, path);
      budget -= content?.length ?? 0;
      return content === undefined ? `- ${name}` : `<file path=${JSON.stringify(name)}>\n${content}\n</file>`;
    });
    return items.length > 0 ? [[title, ...items].join('\n')] : [];
  };
  return [
    "Do the user's task. You have no shell and no network, and you cannot write files: put all of your work in your reply. Nobody can answer questions, so state what you assume and go on.",
    ...(skill ? [`Follow this skill.\n${skillBlock(skill)}`] : []),
    ...section("The skill's files:", skillFiles, MAX_FILE_CHARACTERS),
    ...section("The user's files:", caseFiles, Infinity),
  ].join('\n\n');
}

export function skillBlock(skill: Skill): string {
  return `<skill name=${JSON.stringify(skill.name)}>\n${instructionsOf(skill)}\n</skill>`;
}

export function instructionsOf({ markdown, description }: Skill): string {
  return markdown?.source.text.slice(markdown.bodyStart).trim() || description;
}

function contentOf(workspace: Workspace, path: string): string {
  const source = workspace.read(path);
  if (!source || source.fault) return '[This file cannot be read as text.]';
  const { text } = source;
  return text.length > MAX_FILE_CHARACTERS
    ? `${text.slice(0, MAX_FILE_CHARACTERS).toWellFormed()}\n[The rest is cut.]`
    : text;
}

function toolWithText(name: string, description: string, parameter: string): Tool {
  return {
    name,
    description,
    parameters: { type: 'object', properties: { [parameter]: { type: 'string' } }, required: [parameter] },
  };
}

function textIn({ input }: ToolCall, parameter: string): string {
  const value = input?.[parameter];
  return typeof value === 'string' ? value : '';
}
