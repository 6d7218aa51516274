import { isJsonObject } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import { dropped } from '../load-status';
import { missingFences, parsed, type Parsing } from './fields';
import { parseAsLibyaml } from './libyaml';

const KNOWN_KEYS = ['name', 'description', 'metadata'];

export function parseAsCodex(skill: Skill): Parsing {
  const lines = skill.source.text.split(/\r?\n/);
  const isFence = (line = ''): boolean => line.trim() === '---' && !line.includes('\uFEFF');
  const end = lines.findIndex((line, position) => position > 0 && isFence(line));
  if (!isFence(lines[0]) || end < 2) return missingFences(skill);
  const frontmatter = lines.slice(1, end);
  const first = readFields(frontmatter);
  const second = first.status === 'dropped' ? readFields(repair(frontmatter)) : first;
  return second.status === 'parsed' ? second : first;
}

/** Codex reads into a typed record, so a known key of the wrong type fails the file. */
function readFields(lines: readonly string[]): Parsing {
  const result = parseAsLibyaml(lines.join('\n'));
  const fields = result?.value ?? {};
  if (!result || !isJsonObject(fields)) return dropped('invalid-yaml');
  const repeated = KNOWN_KEYS.find(
    (key) => result.topLevelKeys.indexOf(key) < result.topLevelKeys.lastIndexOf(key),
  );
  if (repeated) return dropped('repeated-key', repeated);
  if (isCollection(fields.name)) return dropped('name-not-text');
  if (isCollection(fields.description)) return dropped('description-not-text');
  const { metadata = {} } = fields;
  const isBlank = metadata === null && lines.some((line) => /^metadata: *(#|$)/.test(line));
  const isSound = isBlank || (isJsonObject(metadata) && !isCollection(metadata['short-description']));
  return isSound ? parsed(fields) : dropped('metadata-not-map');
}

function isCollection(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** The second try quotes one-line values that read like prose, at any depth but not inside a block scalar. */
function repair(lines: readonly string[]): string[] {
  let blockIndent = Infinity;
  return lines.map((line) => {
    const indent = line.search(/[^ ]|$/);
    if (blockIndent < Infinity && (indent > blockIndent || !line.trim())) return line;
    const [, key = '', rest = ''] = /^([^:]*):(\s.*)$/s.exec(line) ?? [];
    const value = key.trim() ? rest.slice(0, rest.search(/\s#|$/)).trim() : '';
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    return needsQuotes(value) ? `${key}: '${value.replaceAll("'", "''")}'` : line;
  });
}

function needsQuotes(value: string): boolean {
  if (/^[|>'"]/.test(value)) return false;
  return /:\s/.test(value) || (/^[[{@`]/.test(value) && !parseAsLibyaml(value));
}
