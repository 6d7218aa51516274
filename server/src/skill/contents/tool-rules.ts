import { mentionsIn } from '../fields';
import { narrow } from '../mention';
import type { Field, Mention } from '../skill';

/** One entry of `allowed-tools`, such as `Bash(git diff:*)`. */
export interface ToolRule extends Mention {
  readonly tool: string;
  /** What follows the opening bracket, without the closing one. */
  readonly pattern: string | undefined;
}

const ENTRY = /([^\s,()]+)(?:\(((?:[^()]|\([^()]*\))*)\)?)?/g;

export function toolRulesIn(field: Field | undefined): ToolRule[] {
  return mentionsIn(field).flatMap(({ source, span, text: all }) =>
    [...all.matchAll(ENTRY)].map(({ 0: text, 1: tool = '', 2: pattern, index }) => {
      const start = span.start + index;
      const isVerbatim = source.text.startsWith(text, start);
      const place = isVerbatim ? { start, end: start + text.length } : narrow(source, span, text);
      return { source, span: place, text, tool, pattern };
    }),
  );
}
