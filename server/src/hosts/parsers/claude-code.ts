import { parseDocument } from 'yaml';
import type { Skill } from '../../skill/skill';
import { dropped } from '../loading';
import { attempt, missingFences, parsed, type Parsing } from './fields';

/** The frontmatter ends at the next three dashes, even in the middle of a line. */
export function splitAsClaudeCode(text: string): { frontmatter?: string; body: string } {
  const start = /^---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return end < 0 ? { body: text } : { frontmatter: text.slice(start, end), body: text.slice(end + 3) };
}

export function parseAsClaudeCode(skill: Skill): Parsing {
  const { frontmatter } = splitAsClaudeCode(skill.source.text);
  if (frontmatter === undefined) return missingFences(skill);
  const result = parseYaml(frontmatter) ?? parseYaml(repair(frontmatter));
  return result ? parsed(result.value) : dropped('invalid-yaml');
}

/** Bun's parser: YAML 1.2 with merge keys, in which a repeated key and an unknown tag do no harm. */
function parseYaml(text: string): { value: unknown } | undefined {
  if (text.includes('\0')) return undefined;
  return attempt(() => {
    const options = { uniqueKeys: false, merge: true, resolveKnownTags: false, logLevel: 'error' } as const;
    const document = parseDocument(text.replace(/\r\n?/g, '\n'), { ...options, prettyErrors: false });
    const error = document.errors.find(({ code }) => code !== 'KEY_OVER_1024_CHARS');
    if (error) throw error;
    return document.toJS();
  });
}

/** The second try quotes every top-level value that holds YAML punctuation, even a sound `>` or `|`. */
function repair(frontmatter: string): string {
  const lines = frontmatter.split(/\r?\n/).map((line) => {
    const [, key, value = ''] = /^([a-zA-Z_-]+):\s+(\S.*)$/s.exec(line) ?? [];
    if (key === undefined || !/[{}[\]*&#!|>%@`]|: /.test(value) || isSelfContained(value)) return line;
    return `${key}: "${value.replace(/[\\"]/g, '\\$&')}"`;
  });
  return lines.join('\n').replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

function isSelfContained(value: string): boolean {
  return /^(["']).*\1$/s.test(value) || (/^\[.*\]$/s.test(value) && Array.isArray(parseYaml(value)?.value));
}
