import * as l10n from '@vscode/l10n';
import { estimateTokens } from '../../skill/tokens';
import { lineAround } from '../../base/source';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { sentences } from '../consequence';
import type { Rule } from '../rule';

export const bodySize: Rule = {
  id: 'body-size',
  severity: 'info',
  summary: 'The body is over 500 lines or 5,000 tokens; over 800 lines it is a warning.',
  explanation: `The whole body enters the model's context each time the skill is used. The standard advises keeping it under
500 lines and 5,000 tokens, with details in files that the model reads when it needs them. The body's tokens are estimated
from its length. The limits are \`limits.bodyLines\`, \`limits.bodyTokens\` and \`limits.bodyLinesMax\`.`,
  examples: [
    {
      bad: skillWith([NAME, DESCRIPTION], '- socks\n'.repeat(600)),
      good: {
        ...skillWith([NAME, DESCRIPTION], 'Choose from [the items](items.md).'),
        'pack-list/items.md': '- socks\n',
      },
    },
  ],
  *check({ skill: { markdown }, config: { limits } }) {
    if (!markdown) return;
    const { source, bodyStart } = markdown;
    const rest = source.text.slice(bodyStart).trimStart();
    const body = rest.trimEnd();
    const lines = countLines(body);
    // The estimate is below the length, so a short body needs none.
    const tokens = body.length > limits.bodyTokens ? estimateTokens(body.replaceAll('\r', '')) : 0;
    const lineLimit = [limits.bodyLinesMax, limits.bodyLines].find((limit) => lines > limit);
    if (lineLimit === undefined && tokens <= limits.bodyTokens) return;
    yield {
      source,
      span: lineAround(source, source.text.length - rest.length),
      severity: lines > limits.bodyLinesMax ? 'warning' : 'info',
      message: sentences(
        lineLimit === undefined
          ? l10n.t(
              'The body takes about {0} tokens, over the limit of {1}.',
              Number(tokens.toPrecision(3)),
              limits.bodyTokens,
            )
          : l10n.t('The body has {0} lines, over the limit of {1}.', lines, lineLimit),
        l10n.t("All of it enters the model's context on each use. Move details into linked files."),
      ),
    };
  },
};

function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}
