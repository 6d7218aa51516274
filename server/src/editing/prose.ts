import { isMarkdown, markdownOf } from '../skill/contents/kinds';
import { blocksOf } from '../skill/markdown';
import type { Skill } from '../skill/skill';
import { spanContains, type SourceFile, type Span } from '../base/source';

// A skill may be named like a word or a program, and a rename must not rewrite those.
// So a name in prose counts only where the text around it shows that the skill is meant.

const ROUTING_KEYS = ['description', 'when_to_use', 'usage', 'disallowed'];
const CONTEXT = 24;

/** Where `text` spells `name` as a whole word. */
export function* occurrences(text: string, name: string): Generator<Span> {
  for (let start = text.indexOf(name); start >= 0 && name; start = text.indexOf(name, start + name.length)) {
    const end = start + name.length;
    const goesOn =
      /[\w\p{LC}-]/u.test(text.charAt(start - 1)) || /^(\.?[\w\p{LC}]|-)/u.test(text.slice(end, end + 2));
    if (!goesOn) yield { start, end };
  }
}

/**
 * The places in a Markdown file, or in its skill's manifest, whose prose plainly names `target`.
 * `isAmbiguous` says that the name stands for something else too, such as the skill's plugin.
 */
export function proseMentions(
  owner: Skill | undefined,
  source: SourceFile,
  target: Skill,
  isAmbiguous = false,
): Span[] {
  const { text } = source;
  const markdown = isMarkdown(source.path) ? markdownOf(source) : undefined;
  return [...occurrences(text, target.name)].filter(({ start, end }) => {
    const isRoutingText = ROUTING_KEYS.some((key) => {
      const field = owner?.fields.get(key);
      return field?.source.path === source.path && spanContains(field.value.span, start);
    });
    const above = markdown ? blocksOf(markdown).filter(({ span }) => span.start <= start) : [];
    const isInCode = above.some(({ kind, span }) => kind === 'code' && start < span.end);
    if (!markdown && !isRoutingText) return false;
    const around = {
      before: text.slice(Math.max(0, start - CONTEXT), start),
      after: text.slice(end, end + CONTEXT),
      heading: above.findLast((block) => block.kind === 'heading')?.title ?? '',
      isRoutingText,
    };
    if (isInCode) return !isAmbiguous && isTypedLine(target.name, around);
    if (isWebLink(around)) return false;
    return isAmbiguous ? isCalledSkill(around) : meansSkill(target.name, around, owner === target);
  });
}

interface Surroundings {
  readonly before: string;
  readonly after: string;
  readonly heading: string;
  /** In the description, or in another text that a model routes by. */
  readonly isRoutingText: boolean;
}

/** The less a name looks like an ordinary word, the less proof it needs. */
function meansSkill(name: string, around: Surroundings, isOwnName: boolean): boolean {
  const isCompound = /[-_]/.test(name);
  if (isCalledSkill(around) || (isCompound && isCommand(around))) return true;
  // A skill named after a program mentions that program throughout, without meaning itself.
  if (isOwnName) return isTitle(around);
  if (around.before.endsWith('/') || around.after.startsWith('/') || isPackage(around)) return false;
  if (!isCompound)
    return around.isRoutingText
      ? isHandedTo(around)
      : isMarked(around) && /related skills|相关技能/i.test(around.heading);
  if (isMarked(around) || isPointedTo(around)) return true;
  return around.isRoutingText && (/_|-.*-/.test(name) || isAside(around));
}

/** "the pdf skill", "`pdf` 技能", "Skill(pdf)" */
function isCalledSkill(around: Surroundings): boolean {
  const { before, after } = around;
  const isSetOff = isMarked(around) || isPointedTo(around) || /\bthe $/i.test(before);
  return (
    (isSetOff && /^[`*"'”」]* ?(skill\b|技能)/i.test(after)) || /\bSkill\($|(\bskill |技能 ?)`$/.test(before)
  );
}

/** "/fill-form", "$fill-form", but not "GET /fill-form" or "the `/fill-form` endpoint" */
function isCommand({ before, after }: Surroundings): boolean {
  const isAddress =
    /\b(GET|POST|PUT|PATCH|DELETE)[ `*|]+\/$/.test(before) ||
    /^(\/|\?\w|[`*]* ?((endpoint|route|page)\b|接口|端点))/i.test(after);
  return /(^|[\s`"'*])[/$]$/.test(before) && !isAddress;
}

/** "/fill-form a.pdf" as a line of an example. */
function isTypedLine(name: string, { before, after }: Surroundings): boolean {
  return /[-_]/.test(name) && /\n *\/$/.test(before) && /^\s/.test(after);
}

/** "[git-lfs](https://…)" names what is there, which the rename does not change. */
function isWebLink({ before, after }: Surroundings): boolean {
  return /\[[`*]*$/.test(before) && /^[`*]*\]\(https?:/.test(after);
}

/** "pip install `python-docx`", "the `git-lfs` CLI" */
function isPackage({ before, after }: Surroundings): boolean {
  return (
    /(\binstall|安装) ?[`*]*$/i.test(before) ||
    /^[`*]* ?((package|library|module|CLI|binary)\b|[包库]|模块)/i.test(after)
  );
}

function isTitle({ before, after }: Surroundings): boolean {
  return /\n# $/.test(before) && /^ *(\r?\n|$)/.test(after);
}

function isMarked({ before, after }: Surroundings): boolean {
  return /(`|\*\*|[[“「])$/.test(before) && /^(`|\*\*|[\]”」])/.test(after);
}

/** "Not for forms (fill-form)" */
function isAside({ before, after }: Surroundings): boolean {
  return /[(（]$/.test(before) && /^[)）]/.test(after);
}

function isPointedTo({ before }: Surroundings): boolean {
  return /(\b(use|see|try|prefer|invoke)\s+|(?:[用见→]|->|交给) ?)[`"'“「]?$/i.test(before);
}

/** "For tables, use xlsx." */
function isHandedTo(around: Surroundings): boolean {
  return isPointedTo(around) && /^[`"'”」]?( instead| for\b|[.,;)。，；）]|\s*(\n|$))/.test(around.after);
}
