import type { ZodType } from 'zod';
import type { JsonObject } from '../../formats/node';
import type { Chat, ChatOptions, ChatReply, ChatRequest, Tool } from './chat';
import { lacksTools, ModelError } from './errors';
import { answerIn, type Form } from './form';
import { transcriptOf } from './trace';

type Question = Pick<ChatRequest, 'system' | 'messages' | 'maxOutputTokens'>;

export function askForJson<Value>(
  model: Chat,
  question: Question,
  shape: ZodType<Value>,
  options?: ChatOptions,
): Promise<Value> {
  return ask(model, question, formOf(shape), options);
}

export function formOf<Value>(shape: ZodType<Value>): Form<Value> {
  const parameters = shape.toJSONSchema({ io: 'input' }) as JsonObject;
  delete parameters.$schema;
  const read = (answer: JsonObject): Value | undefined => shape.safeParse(answer).data;
  return { name: 'answer', description: 'Give your answer.', parameters, read };
}

/** A bad reply gets one more try, then a `ModelError`. */
export async function ask<Value>(
  model: Chat,
  question: Question,
  form: Form<Value>,
  options?: ChatOptions,
): Promise<Value> {
  const read = (reply: ChatReply): Value | undefined => answerIn(reply, form);
  const send = (request: ChatRequest): Promise<ChatReply> =>
    model.chat(request, { ...options, isUsable: (reply) => read(reply) !== undefined });
  const request = (model.supportsTools ? askingForCall : askingForText)(question, form);
  const first = await send(request).catch((error: unknown) => {
    if (model.supportsTools && lacksTools(error)) return undefined;
    throw error;
  });
  if (!first) return ask({ ...model, supportsTools: false }, question, form, options);
  const value = read(first);
  if (value !== undefined) return value;

  const textOf = (reply: ChatReply): string => transcriptOf({ request, reply }).reply.trim() || 'no text';
  // Some servers drop the tools, or a garbled call, without a word. So the second try asks for text.
  const second = await send({
    ...askingForText(question, form),
    // Held to a schema, a model may write nothing, or blanks until it is cut off.
    ...(request.replySchema && (first.isCut || !first.text.trim()) && { replySchema: undefined }),
    messages: [
      ...request.messages,
      { role: 'assistant', text: textOf(first) },
      { role: 'user', text: `That reply is not in the required form. ${instructionForText(form)}` },
    ],
  });
  const corrected = read(second);
  if (corrected !== undefined) return corrected;
  throw second.isCut
    ? new ModelError('cut-off', model.name, second.finishReason)
    : new ModelError('malformed', model.name, textOf(second));
}

function askingForCall(question: Question, { name, description, parameters }: Tool): ChatRequest {
  const instructed = withInstruction(question, `Answer only by calling the tool ${name}.`);
  return { ...instructed, tools: [{ name, description, parameters }], mustCallTool: true };
}

function askingForText(question: Question, tool: Tool): ChatRequest {
  return { ...withInstruction(question, instructionForText(tool)), replySchema: tool.parameters };
}

function withInstruction(question: Question, instruction: string): Question {
  return { ...question, system: [question.system, instruction].filter(Boolean).join('\n\n') };
}

function instructionForText({ parameters }: Tool): string {
  return `Answer with one JSON object and nothing else. It must fit this JSON Schema: ${JSON.stringify(parameters)}`;
}
