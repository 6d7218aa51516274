import type { JsonObject } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';

interface FoundObject {
  readonly value: JsonObject;
  readonly start: number;
  readonly end: number;
}

/** The outermost JSON objects in a reply, which may have prose, code fences or tags around them. */
export function findJsonObjects(text: string): FoundObject[] {
  const found: FoundObject[] = [];
  let [start, depth, isInString] = [0, 0, false];
  for (let position = 0; position < text.length; position++) {
    const character = text[position];
    if (isInString) {
      if (character === '\\') position++;
      else if (character === '"') isInString = false;
    } else if (character === '"') isInString = depth > 0;
    else if (character === '{' && depth++ === 0) start = position;
    else if (character === '}' && depth > 0 && --depth === 0) {
      const value = parseJsonObject(text.slice(start, position + 1));
      if (value) found.push({ value, start, end: position + 1 });
    }
  }
  return found;
}
