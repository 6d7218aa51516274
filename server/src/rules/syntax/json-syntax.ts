import * as l10n from '@vscode/l10n';
import type { DataDocument, SyntaxFault } from '../../formats/node';
import { textAt, insertion, type SourceFile } from '../../base/source';
import { documentsOf } from '../places';
import type { Problem, Rule } from '../rule';
import type { SyntaxMistake } from './mistake';
import { problemOf } from './yaml';

const manifest = (end: string): string =>
  `{\n  "id": "pack_list",\n  "description": "Writes a packing list. Use when the user asks what to pack."${end}\n}\n`;

export const jsonSyntax: Rule = {
  id: 'json-syntax',
  severity: 'error',
  summary: 'A manifest or a contract is not valid JSON.',
  explanation: `An agent cannot load a \`manifest.json\` or a JSON Schema that does not parse, and a host loads
nothing of a plugin or a marketplace whose manifest does not. A plugin's \`hooks.json\` or \`.mcp.json\` loses its hooks or servers.
JSON has no comments, no
trailing commas and no single quotes. Only the first mistake in a file is reported, as the rest usually follow from it.`,
  examples: [
    { bad: { 'pack_list/manifest.json': manifest(',') }, good: { 'pack_list/manifest.json': manifest('') } },
  ],
  *check({ skill }) {
    for (const document of documentsOf(skill).filter(({ format }) => format === 'json')) {
      // A block in the body may be only an illustration, unless the skill has a script to call.
      const severity = document.source === skill.markdown?.source && !skill.entryScript ? 'info' : 'error';
      for (const problem of jsonProblems(document)) yield { ...problem, severity };
    }
  },
  checkFile: ({ kind, document }) =>
    (kind === 'plugin-manifest' || kind === 'plugin-config') && document ? jsonProblems(document) : [],
};

export function jsonProblems(document: DataDocument): Problem[] {
  return document.faults.slice(0, 1).map((fault) => problemOf(document, mistakeOf(document.source, fault)));
}

function mistakeOf(source: SourceFile, { code, span, message }: SyntaxFault): SyntaxMistake {
  if (code === 'LIMIT' || code === 'UNREADABLE') return { span, wrong: message, remedy: '' };
  const written = textAt(source, span);
  const before = source.text.slice(0, span.start).trimEnd().length;
  const previous = { start: Math.max(0, before - 1), end: before };
  if (source.text[previous.start] === ',' && /^[\]}]/.test(written)) {
    return {
      span: previous,
      wrong: l10n.t('JSON allows no comma after the last item, so this cannot be read.'),
      remedy: l10n.t('Remove it.'),
      repair: { title: l10n.t('Remove the comma'), edits: [{ span: previous, text: '' }] },
    };
  }
  if (code === 'CommaExpected') {
    const isOnNewLine = source.text.slice(before, span.start).includes('\n');
    return {
      span: previous,
      wrong: l10n.t('No comma follows this, so the JSON cannot be read.'),
      remedy: l10n.t('Add one.'),
      repair: { title: l10n.t('Add a comma'), edits: [insertion(before, ',')], isGuess: !isOnNewLine },
    };
  }
  const wide = /^[，：]/.exec(written)?.[0];
  if (wide) {
    const mark = { start: span.start, end: span.start + 1 };
    const text = wide.normalize('NFKC');
    return {
      span: mark,
      wrong: l10n.t('This is a full-width "{0}", so the JSON cannot be read.', wide),
      remedy: l10n.t('Write "{0}".', text),
      repair: { title: l10n.t('Change to {0}', text), edits: [{ span: mark, text }] },
    };
  }
  return { span, wrong: l10n.t('The JSON cannot be read from here on.'), remedy: remedyFor(code, written) };
}

function remedyFor(code: string, written: string): string {
  if (code === 'InvalidCommentToken') return l10n.t('JSON has no comments: move this one elsewhere.');
  if (code === 'InvalidEscapeCharacter') return l10n.t('Write each backslash in the text twice.');
  if (code === 'UnexpectedEndOfString') return l10n.t('Close the text on the same line.');
  if (code.startsWith('Close')) return l10n.t('Close every bracket and brace.');
  if (/^(True|False|None)$/.test(written)) return l10n.t('Write true, false or null.');
  if (written.startsWith('```')) return l10n.t('Remove the Markdown code fences around it.');
  if (code === 'InvalidSymbol') return l10n.t('Put keys and text in straight double quotes.');
  return l10n.t('Check the quotes, colons and commas here.');
}
