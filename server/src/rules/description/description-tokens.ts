import * as l10n from '@vscode/l10n';
import { DEFAULT_CONFIG } from '../../project/config';
import { countTokens, estimateTokens } from '../../skill/tokens';
import { skillDescribed, skillPlus } from '../example';
import { valuePlace } from '../places';
import type { Rule } from '../rule';
import { exceededLimitsOf } from './description-too-long';
import { isWorthAdvice } from './text';

const MAX_COUNTED = 10_000;
const TOLERANCE = 1.5;

export const descriptionTokens: Rule = {
  id: 'description-tokens',
  severity: 'warning',
  summary: 'A description takes more than 200 tokens.',
  explanation: `Every description is sent with every request and shares a budget with the others, and a long one buries the
words that should trigger it. 80 to 150 tokens route best. Tokens are counted with OpenAI's \`o200k_base\`; other models
differ a little. The limit is \`limits.descriptionTokens\`. Up to 300 tokens get only info, unless you set another limit.`,
  examples: [
    { bad: skillDescribed(`Use when packing ${'hats, caps, '.repeat(80)}and gloves.`), good: skillPlus() },
  ],
  *check(context) {
    const { skill } = context;
    const limit = context.config.limits.descriptionTokens;
    const estimate = estimateTokens(skill.description);
    // Exact counting is slow, and real text never has twice as many tokens as estimated.
    if (estimate * 2 <= limit || exceededLimitsOf(context).length > 0 || !isWorthAdvice(skill)) return;
    const tokens = estimate > MAX_COUNTED ? estimate : countTokens(skill.description);
    if (tokens <= limit) return;
    const isSlight = limit === DEFAULT_CONFIG.limits.descriptionTokens && tokens <= limit * TOLERANCE;
    yield {
      ...valuePlace(skill, 'description'),
      severity: isSlight ? 'info' : 'warning',
      message: l10n.t(
        'The description takes {0} tokens, over the limit of {1}, and is sent with every request. Aim for 80 to 150, and move the details into the body.',
        tokens,
        limit,
      ),
    };
  },
};
