import { countTokens } from '../../skill/tokens';
import type { ChatRequest } from './chat';

/** No context window is smaller, so a lower count is a placeholder. */
const SMALLEST_WINDOW = 500;
/** Tokenizers differ, most of all on Chinese, so a somewhat lower count proves nothing. */
const LOWEST_PLAUSIBLE_SHARE = 0.65;
/** A cut prompt keeps its first few tokens on top of the window, or leaves room for a few. */
const WINDOW_SLACK = 5;

/** Ollama drops the front of a prompt that is too long. Only its count of the tokens that it read shows that. */
export function wasPromptCut({ system = '', messages }: ChatRequest, tokensRead: number): boolean {
  if (tokensRead < SMALLEST_WINDOW) return false;
  // Without the tools, which some servers leave out.
  const sent = countTokens([system, ...messages.map(({ text }) => text)].join('\n'));
  const fillsWindow = Math.abs(tokensRead - 2 ** Math.round(Math.log2(tokensRead))) <= WINDOW_SLACK;
  return tokensRead < sent * (fillsWindow ? 1 : LOWEST_PLAUSIBLE_SHARE);
}
