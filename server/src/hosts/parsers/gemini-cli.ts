import type { Skill } from '../../skill/skill';
import { attempt, jsYaml, missingFences, parsed, type Parsing } from './fields';

const FENCED = /^\uFEFF?---[ \t]*\r?\n([^]*?)\r?\n---[ \t]*(?:\r?\n|$)/;
const WANTED_KEY = /^([ \t]*)(name|description)[ \t]*:(.*)$/is;

/** YAML first; where that does not give a name and a description as text, a scan of the lines. */
export function parseAsGemini(skill: Skill): Parsing {
  const frontmatter = FENCED.exec(asGeminiDecodes(skill.source.text))?.[1];
  if (frontmatter === undefined) return missingFences(skill);
  const yaml = parsed(attempt(() => jsYaml().load(frontmatter))?.value);
  const { name, description } = yaml.fields;
  return typeof name === 'string' && typeof description === 'string' ? yaml : parsed(scan(frontmatter));
}

/** Gemini CLI reads UTF-16 with a byte order mark. Read as UTF-8, its ASCII survives between NULs. */
function asGeminiDecodes(text: string): string {
  return text.startsWith('\uFFFD\uFFFD') ? text.slice(2).replaceAll('\0', '') : text;
}

/** Finds the two keys at any depth and in any case; the last of each wins. */
function scan(frontmatter: string): { name?: string; description?: string } {
  const lines = frontmatter.split(/\r?\n/);
  const fields: { name?: string; description?: string } = {};
  for (const [position, line] of lines.entries()) {
    const [, indent = '', key, rest = ''] = WANTED_KEY.exec(line) ?? [];
    if (key === undefined) continue;
    if (key.toLowerCase() === 'name') {
      fields.name = unquoted(rest.trim());
      continue;
    }
    let end = position + 1;
    while (continuesValue(lines[end] ?? '', indent.length)) end++;
    const parts = [rest.trim().replace(/^[>|][-+]?$/, ''), ...lines.slice(position + 1, end)];
    const trimmed = parts.map((part) => part.trim());
    fields.description = unquoted(trimmed.filter(Boolean).join(' '));
  }
  return fields;
}

function continuesValue(line: string, keyIndent: number): boolean {
  if (/^[ \t]*(#|$)/.test(line) || WANTED_KEY.test(line)) return false;
  return line.search(/[^ \t]/) > keyIndent || !/^[ \t]*[\w-]+[ \t]*:/.test(line);
}

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, '$2');
}
