import type { Mention, SkillMarkdown } from '../skill';

const ON_LOAD = /(?<=^|\s)!`([^`]+)`|```![ \t]*\r?\n?([^]*?)\s*```/dg;

/** The shell commands that a host runs when it loads the text: after `!`, in backticks or in a fence. */
export function commandsOnLoad({ source, bodyStart }: SkillMarkdown): Mention[] {
  const { text } = source;
  if (!text.includes('!`') && !text.includes('`!')) return [];
  return [...text.slice(bodyStart).matchAll(ON_LOAD)].map(({ 1: inline, 2: fenced, indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
    return { source, span: { start: bodyStart + start, end: bodyStart + end }, text: inline ?? fenced ?? '' };
  });
}
