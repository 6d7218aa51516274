import { unescape } from 'node:querystring';
import type { SkillMarkdown } from '../../skill/skill';
import type { Span } from '../../workspace/source';
import { lineNear, surroundingsOf } from './surroundings';

/** A file that the body names. */
export interface Reference {
  /** `bundled` is a bare path into one of the standard's folders; `anchored` follows a variable for the skill's folder. */
  readonly kind: 'link' | 'bundled' | 'anchored';
  /** Without a fragment or percent escapes. */
  readonly path: string;
  readonly span: Span;
}

const LINK =
  /\]\([ \t]*(?:<([^<>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,40}\)){1,300}))(?=[ \t]*(?:\)|["'][^\n]{0,200}\)))/g;
const DEFINITION = /\]:[ \t]+([^\s<]{1,300}\.\w{1,5})(?=(?:#\S*)?[ \t]*(?:["'\r\n]|$))/g;
const BUNDLED =
  /(?:scripts|references|assets)[/\\][\w./\\\u00C0-\u024F\u4E00-\u9FFF-]{0,200}\.[A-Za-z]\w{0,7}(?![\w/*{<-])/g;
const ANCHORED = /(?:\$\{CLAUDE_SKILL_DIR\}|\{baseDir\})\/([\w./-]{0,200}\.[A-Za-z]\w{0,7})(?![\w/*{<-])/g;

const NOT_A_FILE =
  /^(?!file:|[a-z]:[\\/])[a-z][\w+.-]*:|^(?:#|\/\/|www\.)|[{}<>$*|[\]…]|\.\.\.|\bpath\/to\b/i;
const SHELL = /^(|sh|bash|zsh|shell|console|powershell|pwsh)$/;
const COMMAND = /^[\s$>]*((python3?|node|bash|sh|pwsh|bun|tsx|uv run( python)?|npx tsx) +["']?)?(\.\/)?$/;
const HYPOTHETICAL =
  /\be\.g\.|\b(examples?|such as|like|would|could|creates?|generates?|writes?|saves?|adds?|outputs?)\b|例如|比如|示例|如：|创建|生成|保存|写入/i;

/** Everything that could be a reference. Most exist, so `isMeant` is asked only about the rest. */
export function referencesIn({ source: { text }, bodyStart }: SkillMarkdown): Reference[] {
  const references: Reference[] = [];
  const collect = (pattern: RegExp, kind: Reference['kind'], accepts?: (start: number) => boolean): void => {
    pattern.lastIndex = bodyStart;
    for (let match; (match = pattern.exec(text));) {
      const target = match[1] ?? match[2] ?? match[0];
      const start = match.index + match[0].lastIndexOf(target);
      if (NOT_A_FILE.test(target) || accepts?.(match.index) === false) continue;
      const written = target.replace(/[#?].*|:\d+$/, '');
      references.push({ kind, path: unescape(written), span: { start, end: start + written.length } });
    }
  };
  collect(LINK, 'link');
  collect(DEFINITION, 'link', (start) =>
    /^ {0,3}\[[^\]^]+$/.test(text.slice(lineNear(text, start).start, start)),
  );
  collect(ANCHORED, 'anchored');
  collect(BUNDLED, 'bundled', (start) => {
    const before = text.slice(Math.max(0, start - 5), start).replace(/\.\/$/, '');
    return !/([\w./\\[-]|\]\(<?|\]: |\[`)$/.test(before);
  });
  return references;
}

/** Whether the author means a real file of the skill, rather than showing an example. */
export function isMeant(markdown: SkillMarkdown, { kind, span }: Reference): boolean {
  const { text } = markdown.source;
  const around = surroundingsOf(markdown, span.start);
  if (kind === 'link') return around.kind === 'prose';
  if (around.kind === 'comment' || around.kind === 'indented') return false;
  const before = text.slice(lineNear(text, span.start).start, span.start);
  if (around.kind !== 'fence') return !HYPOTHETICAL.test(before);
  return (
    SHELL.test(around.block.language) &&
    (kind === 'anchored' || (COMMAND.test(before) && text.startsWith('scripts', span.start)))
  );
}
