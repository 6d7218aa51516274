import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';
import type { ChatReply, Tool } from './chat';
import { findJsonObjects } from './json';
import { endsInThought, withoutThinking } from './thinking';

const INPUT_KEYS = ['arguments', 'parameters', 'input', 'args'];
const MAX_LABEL_LENGTH = 80;
/** Ends the words before an object, as in "Final answer:". */
const FINAL_LABEL =
  /((?<!\bnot (\w+ )?)\bfinal( (answer|verdict|decision|choice|json))?( is)?|最终(答案|结论|判定)?[是为]?)[\s*:：]*(```\w*\s*)?$/i;
const DRAFT_LABEL = /\b(draft|tentative|preliminary|at first|first thought)|草稿|初步/i;
const SECOND_THOUGHTS =
  /\b(wait|actually|however|but|instead|sorry|correction|final|on (reflection|second thoughts?))\b|等等|其实|但是|不对|更正|最终/i;

/** The shape of an answer: a tool for a model that has tools, otherwise a JSON object in its text. */
export interface Form<Value> extends Tool {
  /** Undefined when the object is no answer. */
  read(answer: JsonObject): Value | undefined;
  /** For a reply that holds no object. */
  readBare?(reply: ChatReply): Value | undefined;
  /** Where the answer picks one of a few words. The rest of it is then only a remark. */
  readonly pick?: { readonly among: readonly string[]; of(value: Value): string };
}

/** The reply's one answer. Undefined when it was cut off, gives none, or leaves in doubt which one counts. */
export function answerIn<Value>(reply: ChatReply, form: Form<Value>): Value | undefined {
  if (reply.isCut) return undefined;
  return reply.toolCalls.length > 0 ? calledAnswer(reply, form) : writtenAnswer(reply, form);
}

function calledAnswer<Value>(reply: ChatReply, form: Form<Value>): Value | undefined {
  const named = reply.toolCalls.filter(({ name }) => name === form.name);
  const values = (named.length > 0 ? named : reply.toolCalls).map(
    (call) => (call.input && form.read(call.input)) ?? form.readBare?.({ ...reply, toolCalls: [call] }),
  );
  return agreed(values, form);
}

function writtenAnswer<Value>(reply: ChatReply, form: Form<Value>): Value | undefined {
  const text = withoutThinking(reply.text);
  const objects = findJsonObjects(text);
  const last = objects.at(-1);
  if (!last) return form.readBare?.(reply);
  const valuesIn = ({ value }: { value: JsonObject }): (Value | undefined)[] =>
    inputsOf(value, form.name).map((input) => form.read(input));
  const label = text.slice(objects.at(-2)?.end ?? 0, last.start);
  const isFinal = FINAL_LABEL.test(label.slice(-MAX_LABEL_LENGTH));
  if (!isFinal && form.pick && DRAFT_LABEL.test(label)) return undefined;
  const earlier = isFinal ? [] : objects.slice(0, -1).flatMap(valuesIn);
  // An earlier object of another shape is something quoted; a last one may be the real answer, garbled.
  const final = agreed(valuesIn(last), form);
  const answer = agreed([...earlier.filter((value) => value !== undefined), final], form);
  if (answer === undefined || endsInThought(text.slice(0, last.start))) return undefined;
  return mayTakeBack(text.slice(last.end), answer, form) ? undefined : answer;
}

/** The last value, if all say the same. */
function agreed<Value>(values: readonly (Value | undefined)[], { pick }: Form<Value>): Value | undefined {
  const picks = values.map((value) => (value !== undefined && pick ? pick.of(value) : value));
  return picks.every((each) => isDeepStrictEqual(each, picks[0])) ? values.at(-1) : undefined;
}

function mayTakeBack<Value>(trailing: string, answer: Value, { pick }: Form<Value>): boolean {
  const rest = pick ? trailing.toLowerCase().replaceAll(pick.of(answer).toLowerCase(), ' ') : trailing;
  const namesAnother = pick?.among.some((word) => rest.includes(word.toLowerCase())) ?? false;
  return namesAnother || rest.includes('{') || SECOND_THOUGHTS.test(rest);
}

function inputsOf(written: JsonObject, toolName: string): JsonObject[] {
  const inputs = inputsOfWrittenCalls(written, toolName);
  return inputs.length > 0 || Object.values(written).includes(toolName) ? inputs : [written];
}

/** A server that does not know the model's tool syntax passes the call on as text, in the model's own envelope. */
function inputsOfWrittenCalls(written: Json, toolName: string): JsonObject[] {
  if (!written || typeof written !== 'object') return [];
  const values = Object.values(written);
  const keys = values.includes(toolName) ? INPUT_KEYS : [toolName];
  const given = isJsonObject(written) ? keys.map((key) => written[key]).find(Boolean) : undefined;
  const input = typeof given === 'string' ? parseJsonObject(given) : given;
  return isJsonObject(input) ? [input] : values.flatMap((value) => inputsOfWrittenCalls(value, toolName));
}
