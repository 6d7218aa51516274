import { parseDocument } from 'yaml';
import type { Skill } from '../../skill/skill';
import { dropped } from '../load-status';
import { attempt, missingFences, parsed, type Parsing } from './fields';

const PUNCTUATION = /[{}[\]*&#!|>%@`]|: /;
const MAY_BE_YAML = /^["'>|]|\s#|^\*[\w-]+(\s|$)|^\[.*[^\]]$|^\{(?!.*\} \{).*\}$/;

/** The frontmatter ends at the next three dashes, even in the middle of a line. */
export function splitAsClaudeCode(text: string): { frontmatter?: string; body: string } {
  const start = /^---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return end < 0 ? { body: text } : { frontmatter: text.slice(start, end), body: text.slice(end + 3) };
}

export function parseAsClaudeCode(skill: Skill): Parsing {
  const { frontmatter } = splitAsClaudeCode(skill.source.text);
  if (frontmatter === undefined) return missingFences(skill);
  const result = parseYaml(frontmatter) ?? parseRepaired(frontmatter);
  return result ? parsed(result.value) : dropped('invalid-yaml');
}

/** Bun's parser: YAML 1.2 with merge keys, in which a repeated key and an unknown tag do no harm. */
function parseYaml(text: string): { value: unknown } | undefined {
  // Our library lets a bracketed key open a map on the line of another key.
  if (text.includes('\0') || /^[\w-]+: +(\[[^\]\n]*\]|\{[^}\n]*\}):(\s|$)/m.test(text)) return undefined;
  return attempt(() => {
    const options = { uniqueKeys: false, merge: true, resolveKnownTags: false, logLevel: 'error' } as const;
    const document = parseDocument(text.replace(/\r\n?/g, '\n'), { ...options, prettyErrors: false });
    const error = document.errors.find(
      ({ code, message }) => code !== 'KEY_OVER_1024_CHARS' && !message.endsWith(' ,'),
    );
    if (error) throw error;
    return document.toJS();
  });
}

/**
 * The second try quotes every top-level value that holds YAML punctuation, even a valid `>` or `|`.
 * With CRLF line ends there is no second try if one of those values could be meant as YAML.
 */
function parseRepaired(frontmatter: string): { value: unknown } | undefined {
  const lines: string[] = [];
  for (const line of frontmatter.split('\n')) {
    const [, key, value = ''] = /^([a-zA-Z_-]+):\s+(\S.*)$/s.exec(line.replace(/\r$/, '')) ?? [];
    const needsQuotes = key !== undefined && PUNCTUATION.test(value) && !isSelfContained(value);
    if (needsQuotes && line.endsWith('\r') && MAY_BE_YAML.test(value)) return undefined;
    lines.push(needsQuotes ? `${key}: "${value.replace(/[\\"]/g, '\\$&')}"` : line);
  }
  return parseYaml(lines.join('\n').replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)));
}

/** Quoted text or a valid list, perhaps with a comment. */
function isSelfContained(value: string): boolean {
  if (/^(["']).*\1$/s.test(value)) return true;
  const whole = /^["'[]/.test(value) ? parseYaml(value)?.value : undefined;
  return typeof whole === 'string' || Array.isArray(whole);
}
