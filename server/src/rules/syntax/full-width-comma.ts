import * as l10n from '@vscode/l10n';
import { textAt } from '../../base/source';
import { entriesOf, nodesIn, type DataNode } from '../../formats/node';
import { skillWithParameter } from '../example';
import { editFix } from '../fixes';
import { documentsOf, isGarbled } from '../places';
import type { Rule } from '../rule';

/** Their items are names. In any other list, a comma may be part of a sentence. */
const LISTS_OF_NAMES = new Set(
  'enum required type tags keywords allowed-tools disallowed-tools dependencies permissions paths'.split(' '),
);
const COMMA = /[，、；]\s*/g;

const lines = (choices: string): string[] => [
  'type: string',
  'description: 行程的长短',
  `enum: [${choices}]`,
];

export const fullWidthComma: Rule = {
  id: 'full-width-comma',
  severity: 'warning',
  summary: 'A full-width comma joins what were meant as several items of a list.',
  explanation: `YAML parts the items in brackets only at an ASCII comma, so \`[摄氏，华氏]\` is a list of one. The rule looks for
\`，\`, \`、\` and \`；\` in lists of names, such as \`enum\`, \`required\`, \`tags\` and \`allowed-tools\`. An item in quotes is left alone.`,
  examples: [
    { bad: skillWithParameter(...lines('短途，长途')), good: skillWithParameter(...lines('短途, 长途')) },
  ],
  *check({ skill }) {
    for (const document of documentsOf(skill)) {
      const { source, root } = document;
      if (textAt(source, document.span).search(COMMA) < 0) continue;
      for (const { span } of namesIn(root)) {
        const written = textAt(source, span);
        const [comma] = written.match(COMMA) ?? [];
        if (!comma || isGarbled(document, span)) continue;
        const edit = { span, text: written.replace(COMMA, ', ').trimEnd() };
        yield {
          source,
          span,
          message: l10n.t(
            '"{0}" does not separate the items of a list, so this is one item. Write "," instead, or put the item in quotes.',
            comma.trim(),
          ),
          fixes: () => [editFix(l10n.t('Use ordinary commas'), 'unsafe', source, edit)],
        };
      }
    }
  },
};

/** The unquoted items in brackets. */
function namesIn(root: DataNode | undefined): DataNode[] {
  return [...nodesIn(root)]
    .flatMap(entriesOf)
    .flatMap(({ key, value }) =>
      LISTS_OF_NAMES.has(key) && value.kind === 'list' && value.flow ? value.items : [],
    )
    .filter((item) => item.kind === 'scalar' && item.style === 'plain');
}
