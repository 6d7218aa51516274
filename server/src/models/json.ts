import { isJsonObject, type Json, type JsonObject } from '../skill/data/node';

export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text) as Json;
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The first JSON object in a reply, which may have prose, a code fence or tags around it. */
export function findJsonObject(text: string): JsonObject | undefined {
  let [start, depth, isInString] = [0, 0, false];
  for (let position = 0; position < text.length; position++) {
    const character = text[position];
    if (isInString) {
      if (character === '\\') position++;
      else if (character === '"') isInString = false;
    } else if (character === '"') isInString = depth > 0;
    else if (character === '{' && depth++ === 0) start = position;
    else if (character === '}' && depth > 0 && --depth === 0) {
      const found = parseJsonObject(text.slice(start, position + 1));
      if (found) return found;
    }
  }
  return undefined;
}

/** Local reasoning models put their thoughts, with discarded drafts, before the answer. */
export function withoutThinking(text: string): string {
  const answer = text.split('</think>').at(-1)?.trim() ?? '';
  return answer.startsWith('<think>') ? '' : answer;
}
