import * as l10n from '@vscode/l10n';
import { textAt, type Span } from '../../base/source';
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
const QUOTATION_OR_COMMA = /(?<=^|[，、；,] *)[“‘]([^“”‘’]*)[”’](?= *(?:[，、；,]|$))|[，、；]\s*/g;
const PUNCTUATION = /[，、；“‘【［]/;
/** Not in a command's brackets, where it is the command's own. */
const COMMA_BETWEEN_TOOLS = /(?<=[\w)])[，、；]\s*(?=[A-Za-z])(?![^(]*\))/g;

const lines = (choices: string): string[] => [
  'type: string',
  'description: 行程的长短',
  `enum: [${choices}]`,
];

export const fullWidthComma: Rule = {
  id: 'full-width-comma',
  severity: 'warning',
  summary: 'A list is written with full-width commas, quotes or brackets.',
  explanation: `YAML parts the items in brackets only at an ASCII comma, so \`[摄氏，华氏]\` is a list of one. The rule looks for
\`，\`, \`、\` and \`；\` in lists of names, such as \`enum\`, \`required\`, \`tags\` and \`allowed-tools\`. An item in quotes is left alone.
Curly quotes become part of an item, and \`【…】\` is text and no list.`,
  examples: [
    { bad: skillWithParameter(...lines('短途，长途')), good: skillWithParameter(...lines('短途, 长途')) },
  ],
  *check({ skill }) {
    for (const document of documentsOf(skill)) {
      const { source, root } = document;
      if (!PUNCTUATION.test(textAt(source, document.span))) continue;
      for (const { span, slipIn } of unquotedIn(root)) {
        const slip = slipIn(textAt(source, span));
        if (!slip || isGarbled(document, span)) continue;
        const edit = { span, text: slip.meant };
        yield {
          source,
          span,
          message: slip.message,
          fixes: () => [editFix(slip.title, 'unsafe', source, edit)],
        };
      }
    }
  },
};

interface Slip {
  readonly message: string;
  readonly title: string;
  readonly meant: string;
}

/** The unquoted items in brackets, and the unquoted text that stands for a whole list. */
function unquotedIn(
  root: DataNode | undefined,
): { span: Span; slipIn: (written: string) => Slip | undefined }[] {
  const isPlain = (node: DataNode): boolean => node.kind === 'scalar' && node.style === 'plain';
  return [...nodesIn(root)]
    .flatMap(entriesOf)
    .filter(({ key }) => LISTS_OF_NAMES.has(key))
    .flatMap(({ key, value }) => {
      if (value.kind === 'list' && value.flow)
        return value.items.filter(isPlain).map(({ span }) => ({ span, slipIn: slipInItem }));
      if (!isPlain(value) || key === 'type') return [];
      return { span: value.span, slipIn: key.endsWith('-tools') ? slipInTools : slipInList };
    });
}

function slipInItem(written: string): Slip | undefined {
  const isOneQuotation = /^[“‘][^“”‘’]*[”’]$/.test(written);
  if (isOneQuotation)
    return {
      message: l10n.t(
        'YAML does not take {0} for a quotation mark, so it becomes part of this item. Write " instead.',
        written.charAt(0),
      ),
      title: l10n.t('Use ordinary quotation marks'),
      meant: JSON.stringify(written.slice(1, -1)),
    };
  const [comma] = written.match(COMMA) ?? [];
  if (!comma) return undefined;
  return {
    message: l10n.t(
      '"{0}" does not separate the items of a list, so this is one item. Write "," instead, or put the item in quotes.',
      comma.trim(),
    ),
    title: l10n.t('Use ordinary commas'),
    meant: withOrdinaryMarks(written),
  };
}

function slipInList(written: string): Slip | undefined {
  if (!/^[【［][^【［[\]{}]*[】］]$/.test(written)) return undefined;
  return {
    message: l10n.t(
      '"{0}" does not start a list in YAML, so this is one text. Write "[" and "]" instead.',
      written.charAt(0),
    ),
    title: l10n.t('Use ordinary brackets'),
    meant: `[${withOrdinaryMarks(written.slice(1, -1))}]`,
  };
}

function slipInTools(written: string): Slip | undefined {
  const [comma] = written.match(COMMA_BETWEEN_TOOLS) ?? [];
  if (!comma || /^[【［]/.test(written)) return slipInList(written);
  return {
    message: l10n.t(
      '"{0}" does not separate tools, so what it joins matches none. Write "," instead.',
      comma.trim(),
    ),
    title: l10n.t('Use ordinary commas'),
    meant: written.replace(COMMA_BETWEEN_TOOLS, ', '),
  };
}

function withOrdinaryMarks(items: string): string {
  // A comma between quotation marks is text.
  return items
    .replace(QUOTATION_OR_COMMA, (_, quotation?: string) =>
      quotation === undefined ? ', ' : JSON.stringify(quotation),
    )
    .trimEnd();
}
