import { unescape } from 'node:querystring';
import { derivedFromText } from '../../base/derived';
import { PROFILES } from '../../hosts/profiles';
import type { SkillMarkdown } from '../../skill/skill';
import { copyOf, type Span } from '../../base/source';
import { lineNear, surroundingsOf } from './surroundings';

/** A file that the body names. */
export interface FileReference {
  /** `bundled` is a bare path into a folder that skills have; `anchored` follows a variable for the skill's folder. */
  readonly kind: 'link' | 'bundled' | 'anchored';
  /** Without a fragment or percent escapes. */
  readonly path: string;
  readonly span: Span;
}

export const STANDARD_FOLDERS = ['scripts', 'references', 'assets'];

const FILE_END = String.raw`\.[A-Za-z]\w{0,7}(?![\w/*{<-])`;
const LINK =
  /\]\([ \t]*(?:<([^<>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,40}\)){1,300}))(?=[ \t]*(?:\)|["'][^\n]{0,200}\)))/y;
const DEFINITION = /\]:[ \t]+([^\s<]{1,300}\.\w{1,5})(?=(?:#\S*)?[ \t]*(?:["'\r\n]|$))/y;
const BUNDLED = new RegExp(
  String.raw`(?:[Ss]cripts|[Rr]eferences?|[Aa]ssets|[Tt]emplates)[/\\][\w./\\\u00C0-\u024F\u4E00-\u9FFF-]{0,200}${FILE_END}`,
  'g',
);
// Authors also write `{baseDir}`, whatever their host.
const FOLDER_VARIABLES = new Set([
  ...PROFILES.flatMap(({ quirks }) => quirks?.substitutesSkillFolder ?? []),
  'baseDir',
]);
const ANCHORED = new RegExp(String.raw`\{\w+\}/([\w./-]{0,200}${FILE_END})`, 'y');
const HOME_BEFORE = /(?<![\w./])(?:\/Users|\/home|[A-Z]:\\Users)[/\\](?!user|you|claude)[\w./\\-]+[/\\]$/;

const NOT_A_FILE =
  /^(?!file:|[a-z]:[\\/])[a-z][\w+.-]*:|^(?:#|\/\/|www\.)|[{}<>$*|[\]…]|\.\.\.|\bpath\/to\b|%[37][BC]|&lt;|\\_|\b(?:yyyy|nnn+|xxx+)\b/i;
const PLACEHOLDER_NAME =
  /(?:^|\/)(?:(?:file|script|skill)[_-]?name|(?:your|my)[_-][\w-]+|foo|bar|x+|xyz|\w+[_-](?:xx|nn))\.\w+$/i;
/** As in `<project-root>scripts/build.sh`. */
const BLANK_BEFORE = /<\w+(?:[-_][\w-]+| root| dir)>$/i;
const SHELL = /^(|sh|bash|zsh|shell|console|powershell|pwsh)$/;
const COMMAND =
  /(?:^[\s$>]*|[|(] *)((python3?|node|bash|sh|pwsh|ruby|bun|tsx|uv run( python)?|npx tsx)( +-\w+)* +["']?)?(\.\/)?$/;
const EXAMPLE = /\be\.g\.|\b(examples?|such as|like|would|could)\b|例如|比如|示例|如：/i;
const ELSEWHERE =
  /\b(?:upstream|(?:your|their|target|user's) (?:project|repo\w*|app)|(?:project|repo\w*)'s|at the (?:project|repo\w*) root)\b[^.]{0,60}$/i;
/** A file of a named owner, as in "eslint's `scripts/a.js` and `scripts/b.js`", or an import in the user's code. */
const ANOTHERS =
  /(?:\bits|(?<!\b(?:(?:this|the|current|own)\s+skill|it|that|here|there|let))['’]s)\s+(?:own\s+)?`(?:[^`]+`(?:,|\sand|\sor)\s+`)*$|\bimport .* from ['"](?:\.\/)?$/i;
const OWNER_AFTER =
  /^`? (?:in|of|from) (?:the|your) (?!(?:current|same) )[`*]*[\w:-]+[`*]* (?:skill|plugin|repo\w*)\b/;
/** A command that is run "from the generated project's root" names a file of that project. */
const PROJECT_AFTER =
  /^`?\s+(?:in|inside|from)\s+(?:the|your|each)\s+(?!(?:skill|this)\b)(?:[\w-]+\s+)?(?:project|app)\b/;
const ABSENT =
  /\b(?:no longer|(?:does|do) not|doesn't|don't) (?:ships?|ha(?:s|ve)|includes?|bundles?|provides?|contains?)(?: an?| the| any)? `?$|\bthere is no `?$/i;
const ABSENT_AFTER =
  /^`? ?(?:(?:was|has been) (?:removed|deleted|retired|moved|renamed)\b|no longer exists|已(?:迁移|删除|移除|废弃))/;
/** The old name in "renamed `a.md` → `b.md`". Without the verb, an arrow may mean "and then read". */
const RENAMING = /\b(?:renam|mov)(?:e[sd]?|ing)\b|重命名|改名|更名/i;
const NEW_NAME_AFTER = /^`? ?(?:→|->|to|为) ?`?[\w./-]+\.\w/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)]) /;
const EXAMPLE_LEAD = /(?:\b(?:examples?|sample|hypothetical|for instance)\b|例如|示例)[^.]*[:：]\**\s*$/i;
const MAX_LIST_LENGTH = 2000;
const MAX_LEAD = 200;
const PENDING =
  /\b(?:TODO|TBD|WIP)\s*(?:[|:)]|$)|(?:[(:*—] ?)[Pp]lanned(?:[),:*]| [—-]| for )|\b[Pp]ending:? [`[]|\b(?:[Cc]oming soon|[Nn]ot yet (?:written|available|implemented|shipped|built|created))\b|待补充|待实现|规划中|尚未(?:实现|提供)/;
/** Hidden files, caches and logs are written at run time, and not shipped. */
const RUN_TIME = /^(?!\.\.)(?:.*\/)?\.\w|(?:^|[/_-])cache[/.](?!md|py|sh|[cm]?[jt]s$)|\.(?:log|tmp|pid)$/;
const OPTIONAL = /^[`\s,(]*(?:if|when) (?:it exists|(?:it is )?(?:present|available)|there is one)\b/i;
const CREATION = /\b(creates?|generates?|writes?|saves?|adds?|outputs?)\b|创建|生成|保存|写入/i;
export const USE =
  /^[^]*(?:\b(?:run|see|read|use|using|with|from|follow|call)\b|运行|执行|参见|参考|阅读|使用)/i;

/** Everything that could be a reference, in order. Most exist, so `isMeant` is asked only about the rest. */
export const referencesIn = derivedFromText(findReferences);

function findReferences({ source: { text }, bodyStart }: SkillMarkdown): readonly FileReference[] {
  const references: FileReference[] = [];
  const add = (kind: FileReference['kind'], target: string, start: number): void => {
    if (NOT_A_FILE.test(target)) return;
    const written = target.replace(/[#?].*|:\d+$/, '');
    const path = written.includes('%') ? unescape(written) : copyOf(written);
    references.push({ kind, path, span: { start, end: start + written.length } });
  };
  // `indexOf` crosses a long body several times faster than a pattern does.
  const collect = (lead: string, pattern: RegExp, kind: FileReference['kind']): void => {
    for (let at = text.indexOf(lead, bodyStart); at >= 0; at = text.indexOf(lead, at + 1)) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      const target = match?.[1] ?? match?.[2];
      if (match && target && (pattern !== DEFINITION || startsLine(text, at)))
        add(kind, target, at + match[0].lastIndexOf(target));
    }
  };
  collect('](', LINK, 'link');
  collect(']:', DEFINITION, 'link');
  for (const variable of FOLDER_VARIABLES) collect(`{${variable}}`, ANCHORED, 'anchored');
  BUNDLED.lastIndex = bodyStart;
  for (let match; (match = BUNDLED.exec(text));) {
    const { 0: path, index } = match;
    const before = text.slice(Math.max(0, index - 5), index).replace(/\.\/$/, '');
    const home = /[/\\]$/.test(before) && HOME_BEFORE.exec(text.slice(Math.max(0, index - 200), index))?.[0];
    if (home) add('anchored', home + path, index - home.length);
    else if (!/([\w./\\[-]|\]\(<?|\]: |\[`)$/.test(before)) add('bundled', path, index);
  }
  return references.sort((a, b) => a.span.start - b.span.start);
}

function startsLine(text: string, labelEnd: number): boolean {
  return /^ {0,3}\[[^\]^]+$/.test(text.slice(lineNear(text, labelEnd).start, labelEnd));
}

/** Whether the author means a real file of the skill, rather than showing an example. */
export function isMeant(markdown: SkillMarkdown, { kind, path, span }: FileReference): boolean {
  const { text } = markdown.source;
  const around = surroundingsOf(markdown, span.start);
  const line = lineNear(text, span.start);
  const before = text.slice(line.start, span.start);
  const after = text.slice(span.end, line.end);
  if (RUN_TIME.test(path) || isPending(markdown, span)) return false;
  // `\[a\](b)` is escaped, and `handlers[kind](event.data)` is code that lacks its backticks.
  if (kind === 'link')
    return (
      around.kind === 'prose' &&
      !isQuoted(before) &&
      !isBlankLink(before, path) &&
      !/(?:[\w\\]\[[^[\]]*|\\)\]\($/.test(before)
    );
  if (around.kind === 'comment' || around.kind === 'indented') return false;
  // The owner may end the line above.
  if (ANOTHERS.test(text.slice(Math.max(0, line.start - 40), span.start)) || OWNER_AFTER.test(after))
    return false;
  if (ABSENT.test(before) || ABSENT_AFTER.test(after)) return false;
  if (NEW_NAME_AFTER.test(after) && RENAMING.test(before)) return false;
  if (kind === 'bundled' && PROJECT_AFTER.test(text.slice(span.end, span.end + 80))) return false;
  // `scripts/a.py:12` in a block is a tool's output.
  if (around.kind === 'fence' && /^:\d/.test(after)) return false;
  if (PLACEHOLDER_NAME.test(path) || BLANK_BEFORE.test(before)) return false;
  if (around.kind !== 'fence') {
    const isImagined = EXAMPLE.test(before) || /^[^.]{0,80}\b[wc]ould\b/.test(after) || OPTIONAL.test(after);
    if (kind === 'bundled' && isInListOfExamples(text, line.start, before)) return false;
    // "Create the plan with scripts/plan.py" does not create the script.
    return !isImagined && !ELSEWHERE.test(before) && !CREATION.test(before.replace(USE, ''));
  }
  const { language } = around.block;
  const isForWindows = path.includes('\\') && language.startsWith('p');
  return (
    SHELL.test(language) &&
    !isForWindows &&
    (kind === 'anchored' || (COMMAND.test(before) && /^scripts/i.test(path)))
  );
}

/** Whether its line, or the one that introduces its block, says that the file is still to be written. */
export function isPending(markdown: SkillMarkdown, span: Span): boolean {
  const { text } = markdown.source;
  const line = lineNear(text, span.start);
  const around = surroundingsOf(markdown, span.start);
  const blockStart = around.kind === 'fence' ? around.block.span.start : 0;
  const lead =
    text
      .slice(Math.max(0, blockStart - MAX_LEAD), blockStart)
      .trimEnd()
      .split('\n')
      .at(-1) ?? '';
  return [lead, text.slice(line.start, span.start), text.slice(span.end, line.end)].some((part) =>
    PENDING.test(part),
  );
}

/** An item that begins with its path, or says to use it, is a real file even under "Examples:". */
function isInListOfExamples(text: string, lineStart: number, before: string): boolean {
  if (!LIST_ITEM.test(before) || !/\p{L}/u.test(before) || USE.test(before)) return false;
  const above = text.slice(Math.max(0, lineStart - MAX_LIST_LENGTH), lineStart).split('\n');
  return EXAMPLE_LEAD.test(above.findLast((line) => /^\S/.test(line) && !LIST_ITEM.test(line)) ?? '');
}

/** A link in a quoted sentence shows what to write or say. */
function isQuoted(before: string): boolean {
  return /^[\s>*-]*["“][^"”]*$/.test(before);
}

/** `[<title>](notes/page.md)` and `[Plan](<plan-file.md>)` are forms to fill in. A real link needs `<>` only for a space. */
function isBlankLink(before: string, path: string): boolean {
  const hasBlankText = /\[(?:<[\w -]+>|\{+[\w -]+\}+)\]\(<?$/.test(before);
  const isBracketed = before.endsWith('<') && !/[ ()]/.test(path) && !/^[./]/.test(path);
  return hasBlankText || (isBracketed && !STANDARD_FOLDERS.some((folder) => path.startsWith(folder)));
}
