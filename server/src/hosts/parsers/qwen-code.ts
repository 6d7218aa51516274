import { isJsonObject } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import { coreYaml, fencedText, missingFences, parsed, type Parsing } from './fields';

/** YAML first; where that fails, each line is split at its first colon. */
export function parseAsQwen(skill: Skill): Parsing {
  const text = fencedText(skill, /^---\n([^]*?)\n---(?:\n|$)/);
  if (text === undefined) return missingFences(skill);
  const value = coreYaml(text)?.value;
  return parsed(isJsonObject(value) ? value : scan(text));
}

function scan(text: string): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  let parent: string | undefined;
  for (const line of text.split('\n').filter((one) => !/^\s*(#|$)/.test(one))) {
    const isItem = line.startsWith('  - ');
    if (parent !== undefined && line.startsWith('  '))
      fields.set(parent, isItem ? [line.slice(4).trim()] : {});
    else if (!isItem && line.includes(':')) {
      const [key = '', written = ''] = line.split(/:(.*)/s).map((part) => part.trim());
      parent = written ? undefined : key;
      if (written) fields.set(key, scalarOf(written));
    }
  }
  return Object.fromEntries(fields);
}

function scalarOf(written: string): unknown {
  if (/^".*"$/s.test(written)) return written.slice(1, -1).replace(/\\(["\\])/g, '$1');
  if (written === 'null') return null;
  return Number.isFinite(Number(written)) ? Number(written) : written;
}
