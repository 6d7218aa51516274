// Local reasoning models put their thoughts, with discarded drafts, before the answer.

const NAME = '(?:seed:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad)';
const OPENING = String.raw`[<◁]${NAME}[>▷]|\[THINK\]|<\|begin_of_thought\|>|<\|channel\|>analysis`;
const CLOSING = String.raw`[<◁]/${NAME}[>▷]|\[/THINK\]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>`;

const LEADING_THOUGHTS = new RegExp(String.raw`^(?:\s*(?:${OPENING})[^]*?(?:${CLOSING}|$))+`, 'i');
const MARK = new RegExp(`(${OPENING})|${CLOSING}`, 'gi');

/** Further on, such tags may be part of the answer. */
export function withoutThinking(text: string): string {
  // Some templates put the opening tag in the prompt.
  const afterThink = text.split('</think>').at(-1) ?? '';
  return afterThink.replace(LEADING_THOUGHTS, '').trim();
}

export function endsInThought(text: string): boolean {
  return [...text.matchAll(MARK)].at(-1)?.[1] !== undefined;
}
