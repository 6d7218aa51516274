import { isJsonObject } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import { dropped } from '../load-status';
import { coreYaml, fencedText, missingFences, parsed, type Parsing } from './fields';

const DESCRIPTION_LINE = /^(["']?description["']?):[ \t]+(\S.*)$/m;

/** Strict YAML, with a second try in which the description's line is quoted. */
export function parseAsOpenClaw(skill: Skill): Parsing {
  const text = fencedText(skill, /^---[^\S\n]*\n([^]*?)(?:\n|(?<=\n))---[^\S\n]*(?:\n|$)/);
  if (text === undefined) return missingFences(skill);
  const value = (coreYaml(text) ?? coreYaml(text.replace(DESCRIPTION_LINE, quoted)))?.value;
  if (!isJsonObject(value)) return dropped('invalid-yaml');
  const textOf = (key: string): string | undefined => {
    const field = value[key] ?? undefined;
    const written = new RegExp(`^${key}:[ \\t]*(.*)$`, 'm').exec(text)?.[1]?.trim();
    // What YAML reads as nothing, or as a collection with a colon on its line, is taken as it is written.
    if (field === undefined || (typeof field === 'object' && written?.includes(':'))) return written;
    return typeof field === 'object' ? JSON.stringify(field) : String(field);
  };
  return parsed({ ...value, name: textOf('name'), description: textOf('description') });
}

function quoted(line: string, key: string, written: string): string {
  const value = written.trim();
  return /^[|>][-+\d]{0,2}$/.test(value)
    ? line
    : `${key}: ${JSON.stringify(value.replace(/^(["'])(.*)\1$/, '$2'))}`;
}
