import { blocksOf } from '../skill/markdown';
import type { Skill } from '../skill/skill';
import { spanContains, type SourceFile, type Span } from '../workspace/source';

// A skill may be named like a word or a program, and a rename must not rewrite those.
// So a name in prose counts only where the text around it shows that the skill is meant.

const ROUTING_KEYS = ['description', 'when_to_use', 'usage', 'disallowed'];
const CONTEXT = 24;

/** Where `text` spells `name` as a whole word. */
export function* occurrences(text: string, name: string): Generator<Span> {
  for (let start = text.indexOf(name); start >= 0 && name; start = text.indexOf(name, start + name.length)) {
    const end = start + name.length;
    const goesOn = /[\w-]/.test(text.charAt(start - 1)) || /^(\.?\w|-)/.test(text.slice(end, end + 2));
    if (!goesOn) yield { start, end };
  }
}

/** The places in a skill's Markdown file or manifest whose prose names `target`. */
export function proseMentions(owner: Skill, source: SourceFile, target: Skill): Span[] {
  const spans = [...occurrences(source.text, target.name)];
  if (spans.length === 0) return [];
  const routingTexts = ROUTING_KEYS.flatMap((key) => owner.fields.get(key) ?? []).filter(
    (field) => field.source === source,
  );
  const markdown = owner.markdown?.source === source ? owner.markdown : undefined;
  const code = markdown ? blocksOf(markdown).filter(({ kind }) => kind === 'code') : [];
  return spans.filter(({ start, end }) => {
    const isRoutingText = routingTexts.some(({ value }) => spanContains(value.span, start));
    if (!isRoutingText && (!markdown || code.some(({ span }) => spanContains(span, start)))) return false;
    const around = {
      before: source.text.slice(Math.max(0, start - CONTEXT), start),
      after: source.text.slice(end, end + CONTEXT),
    };
    const isCoined = /[-_]/.test(target.name);
    if (isCalledSkill(around) || (isCoined && isCommand(around))) return true;
    if (owner === target) return isTitle(around);
    if (around.before.endsWith('/') || around.after.startsWith('/')) return false;
    return isCoined
      ? isRoutingText || isMarked(around) || isPointedTo(around)
      : isRoutingText && isHandedTo(around);
  });
}

interface Around {
  readonly before: string;
  readonly after: string;
}

/** "the pdf skill", "`pdf` 技能", "Skill(pdf)" */
function isCalledSkill(around: Around): boolean {
  const { before, after } = around;
  const isSetOff = isMarked(around) || isPointedTo(around) || /\bthe $/i.test(before);
  return (
    (isSetOff && /^[`*"'”」]* ?(skill\b|技能)/i.test(after)) || /\bSkill\($|(\bskill |技能 ?)`$/.test(before)
  );
}

/** "/fill-form", "$fill-form" */
function isCommand({ before, after }: Around): boolean {
  return /(^|[\s`"'*])[/$]$/.test(before) && !after.startsWith('/');
}

function isTitle({ before, after }: Around): boolean {
  return /\n# $/.test(before) && /^ *(\r?\n|$)/.test(after);
}

function isMarked({ before, after }: Around): boolean {
  return /(`|\*\*|[[“「])$/.test(before) && /^(`|\*\*|[\]”」])/.test(after);
}

function isPointedTo({ before }: Around): boolean {
  return /(\b(use|see|try|prefer|invoke)\s+|[用见] ?|交给 ?)[`"'“「]?$/i.test(before);
}

/** "For tables, use xlsx." */
function isHandedTo(around: Around): boolean {
  return isPointedTo(around) && /^[`"'”」]?( instead| for\b|[.,;)。，；）]|\s*(\n|$))/.test(around.after);
}
