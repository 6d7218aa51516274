import type { ZodType } from 'zod';
import { isJsonObject, type Json, type JsonObject } from '../skill/data/node';
import type { ChatModel, ChatOptions, ChatReply, ChatRequest, Tool } from './chat';
import { ModelError } from './errors';
import { findJsonObject, parseJsonObject, withoutThinking } from './json';
import { transcriptOf } from './trace';

const INPUT_KEYS = ['arguments', 'parameters', 'input', 'args'];

type Question = Pick<ChatRequest, 'system' | 'messages' | 'maxOutputTokens'>;

/** The shape of an answer: a tool for a model that has tools, otherwise a JSON object in its text. */
export interface Form<Value> extends Tool {
  /** Undefined when the reply is no answer. */
  read(answer: JsonObject | undefined, reply: ChatReply): Value | undefined;
}

/** Asks for a JSON object of the given shape. A bad reply gets one more try, then a `ModelError`. */
export function askForJson<Value>(
  model: ChatModel,
  question: Question,
  shape: ZodType<Value>,
  options?: ChatOptions,
): Promise<Value> {
  const parameters = shape.toJSONSchema({ io: 'input' }) as JsonObject;
  delete parameters.$schema;
  const read = (answer: JsonObject | undefined): Value | undefined => shape.safeParse(answer).data;
  return ask(
    model,
    question,
    { name: 'answer', description: 'Give your answer.', parameters, read },
    options,
  );
}

export async function ask<Value>(
  model: ChatModel,
  question: Question,
  form: Form<Value>,
  options?: ChatOptions,
): Promise<Value> {
  const read = (reply: ChatReply): Value | undefined => form.read(answerIn(reply, form.name), reply);
  const send = (request: ChatRequest): Promise<ChatReply> =>
    model.chat(request, { ...options, isUsable: (reply) => read(reply) !== undefined });
  const request = (model.supportsTools ? askingForCall : askingForText)(question, form);
  const first = await send(request);
  const value = read(first);
  if (value !== undefined) return value;

  const textOf = (reply: ChatReply): string => transcriptOf({ request, reply }).reply.trim() || 'no text';
  // Some servers drop the tools, or a garbled call, without a word. So the second try asks for text.
  const second = await send({
    ...askingForText(question, form),
    messages: [
      ...request.messages,
      { role: 'assistant', text: textOf(first) },
      { role: 'user', text: `That reply is not in the required form. ${instructionForText(form)}` },
    ],
  });
  const corrected = read(second);
  if (corrected === undefined) throw new ModelError('malformed', model.name, textOf(second));
  return corrected;
}

function askingForCall(question: Question, { name, description, parameters }: Tool): ChatRequest {
  const instructed = withInstruction(question, `Answer only by calling the tool ${name}.`);
  return { ...instructed, tools: [{ name, description, parameters }], mustCallTool: true };
}

function askingForText(question: Question, tool: Tool): ChatRequest {
  return withInstruction(question, instructionForText(tool));
}

function withInstruction(question: Question, instruction: string): Question {
  return { ...question, system: [question.system, instruction].filter(Boolean).join('\n\n') };
}

function instructionForText({ parameters }: Tool): string {
  return `Answer with one JSON object and nothing else. It must fit this JSON Schema: ${JSON.stringify(parameters)}`;
}

function answerIn({ toolCalls, text }: ChatReply, toolName: string): JsonObject | undefined {
  const call = toolCalls.find(({ name }) => name === toolName) ?? toolCalls[0];
  if (call) return call.input;
  const written = findJsonObject(withoutThinking(text));
  if (!written) return undefined;
  const isCall = Object.values(written).includes(toolName);
  return inputOfWrittenCall(written, toolName) ?? (isCall ? undefined : written);
}

/** A server that does not know the model's tool syntax passes the call on as text, in the model's own envelope. */
function inputOfWrittenCall(written: Json, toolName: string): JsonObject | undefined {
  if (!written || typeof written !== 'object') return undefined;
  const values = Object.values(written);
  const keys = values.includes(toolName) ? INPUT_KEYS : [toolName];
  const input = isJsonObject(written) ? keys.map((key) => written[key]).find(Boolean) : undefined;
  if (isJsonObject(input)) return input;
  if (typeof input === 'string') return parseJsonObject(input);
  return values.map((value) => inputOfWrittenCall(value, toolName)).find(Boolean);
}
