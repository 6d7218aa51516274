import * as l10n from '@vscode/l10n';
import { textAt, type Span } from '../../base/source';
import { entriesOf, nodesIn, type DataNode } from '../../formats/node';
import { skillWithParameter } from '../example';
import { editFix, quoted } from '../fixes';
import { documentsOf, isGarbled } from '../places';
import type { Rule } from '../rule';

/** Their items are names. In any other list, a comma may be part of a sentence. */
const LISTS_OF_NAMES = new Set(
  'enum required type tags keywords allowed-tools disallowed-tools dependencies permissions paths'.split(' '),
);
const PUNCTUATION = /[，、；“‘【［]/;
const QUOTATION = /^[“‘][^“”‘’]*[”’]$/;
/** A comma in parentheses or a quotation is text, so those are matched to pass over them. */
const TEXT_OR_COMMA = /[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）]|[“‘][^“”‘’]*[”’]|"[^"]*"|([，、；,])/g;
/** YAML reads such an item as something else, or not at all. */
const NEEDS_QUOTES = /^[@`%*&!#|>]|^[^"'][^]*,/;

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
  if (QUOTATION.test(written))
    return {
      message: l10n.t(
        'YAML does not take {0} for a quotation mark, so it becomes part of this item. Write " instead.',
        written.charAt(0),
      ),
      title: l10n.t('Use ordinary quotation marks'),
      meant: asItem(written),
    };
  const { items, comma } = split(written);
  if (!comma || items.length === 0) return undefined;
  return {
    message: l10n.t(
      '"{0}" does not separate the items of a list, so this is one item. Write "," instead, or put the item in quotes.',
      comma,
    ),
    title: l10n.t('Use ordinary commas'),
    meant: items.map(asItem).join(', '),
  };
}

function slipInList(written: string): Slip | undefined {
  if (!/^[【［][^【［[\]{}]*[】］]$/.test(written)) return undefined;
  const { items } = split(written.slice(1, -1));
  // Around one word, as in 【必填】, they mark a label.
  if (items.length < 2) return undefined;
  return {
    message: l10n.t(
      '"{0}" does not start a list in YAML, so this is one text. Write "[" and "]" instead.',
      written.charAt(0),
    ),
    title: l10n.t('Use ordinary brackets'),
    meant: `[${items.map(asItem).join(', ')}]`,
  };
}

function slipInTools(written: string): Slip | undefined {
  const { items, comma } = split(written);
  const areTools = items.length > 1 && items.every((item) => /^[A-Za-z]/.test(item));
  if (!comma || !areTools) return slipInList(written);
  return {
    message: l10n.t(
      '"{0}" does not separate tools, so what it joins matches none. Write "," instead.',
      comma,
    ),
    title: l10n.t('Use ordinary commas'),
    meant: items.join(', '),
  };
}

/** The items that were meant, and the first full-width comma between them. */
function split(written: string): { items: string[]; comma: string | undefined } {
  const commas = [...written.matchAll(TEXT_OR_COMMA)].filter(([, comma]) => comma);
  const starts = [0, ...commas.map(({ index }) => index + 1)];
  return {
    items: starts.map((start, at) => written.slice(start, commas[at]?.index).trim()).filter(Boolean),
    comma: commas.find(([comma]) => comma !== ',')?.[0],
  };
}

function asItem(written: string): string {
  if (QUOTATION.test(written)) return quoted(written.slice(1, -1));
  return NEEDS_QUOTES.test(written) ? quoted(written) : written;
}
