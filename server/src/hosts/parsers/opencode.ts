import type { Skill } from '../../skill/skill';
import { dropped } from '../load-status';
import { missingFences, parsed, type Parsing } from './fields';

const MAX_WHITESPACE_RUN = 100;

export function parseAsOpenCode(skill: Skill): Parsing {
  const { text } = skill.source;
  if (!/^---(?!-)/.test(text)) return missingFences(skill);
  // With no closing fence, the whole file counts as frontmatter.
  const closing = text.indexOf('\n---');
  const head = closing < 0 ? text : text.slice(0, closing + '\n---'.length);
  const first = readMatter(head);
  if (first.status === 'parsed') return first;
  if (closing < 0) return missingFences(skill);
  // The repair looks for a bare fence at the very first byte.
  const second = !skill.source.hasBom && /^---\r?\n/.test(head) ? readMatter(repair(head)) : first;
  return second.status === 'parsed' ? second : first;
}

/**
 * The only call of gray-matter. Left to itself it executes `---js` frontmatter, caches every text
 * for ever, and takes quadratic time over blank lines.
 */
function readMatter(head: string): Parsing {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  const matter = require('gray-matter') as typeof import('gray-matter');
  try {
    const text = head.replace(/\s+/g, (run) => run.slice(-MAX_WHITESPACE_RUN));
    const { data, language } = matter(text, { engines: { javascript: stringLiteralsIn } });
    const isComputed = /^(js|javascript)$/i.test(language) && !(data.name && data.description);
    return isComputed ? dropped('script-frontmatter') : parsed(data);
  } catch (error) {
    const { reason, mark } = error as { reason?: string; mark?: { buffer: string; position: number } };
    const key = /^["']?([\w.-]+)["']? *:/.exec(mark?.buffer.slice(mark.position).trimStart() ?? '')?.[1];
    return reason === 'duplicated mapping key' && key
      ? dropped('repeated-key', key)
      : dropped('invalid-yaml');
  }
}

/** OpenCode runs the script. We only look for the two keys with plain strings beside them. */
function stringLiteralsIn(script: string): object {
  const literal = (key: string): string | undefined =>
    new RegExp(`\\b${key}["']?: *(["'])((?:(?!\\1)[^\\\\\\n])*)\\1\\s*[,}]`).exec(script)?.[2];
  return { name: literal('name'), description: literal('description') };
}

/** The second try makes a block scalar of each unquoted top-level value with a colon, unless its key has a hyphen. */
function repair(head: string): string {
  const lines = head.split(/\r?\n/).map((line) => {
    const [, key, rest = ''] = /^([a-zA-Z_]\w*)\s*:(.*)$/.exec(line) ?? [];
    const value = rest.trim();
    return key !== undefined && value.includes(':') && !/^["']/.test(value) ? `${key}: |-\n  ${value}` : line;
  });
  return lines.join('\n');
}
