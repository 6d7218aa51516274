import * as l10n from '@vscode/l10n';
import { Document, isCollection, visit } from 'yaml';
import { entryOf, type DataDocument, type JsonObject } from '../../skill/data/node';
import { parseData } from '../../skill/data/parse';
import type { Skill } from '../../skill/skill';
import type { FileChange } from '../../workspace/change';
import { resolveWithin } from '../../workspace/confined';
import { UserError } from '../../workspace/faults';
import { lineAround, lineEndOf, positionAt, type TextEdit } from '../../workspace/source';
import type { Workspace } from '../../workspace/workspace';
import type { Turn } from '../case';
import { SKILLTEST_FILE } from './skilltest';

export interface NewRoutingCase {
  readonly query: string;
  /** A skill's name, `none` or `other`; by default the skill itself. */
  readonly expect?: string;
  readonly history?: readonly Turn[];
  readonly arguments?: JsonObject;
  readonly isModelWritten?: boolean;
}

/** Adds cases to the skill's `tests/skilltest.yaml`. Only inserts, so comments and line ends stay. */
export function appendRoutingCases(
  workspace: Workspace,
  skill: Skill,
  cases: readonly NewRoutingCase[],
): FileChange {
  const paths = [SKILLTEST_FILE, SKILLTEST_FILE.replace(/yaml$/, 'yml')].flatMap(
    (written) => resolveWithin(workspace, skill.boundary, skill.folder, written) ?? [],
  );
  if (skill.isLoose || !paths[0])
    throw new UserError(
      l10n.t('"{0}" has no folder of its own to keep tests in. Move it into one.', skill.name),
    );
  const items = cases.map((newCase) => asWritten(skill, newCase));
  const source = paths.map((path) => workspace.read(path)).find(Boolean);
  if (!source) return { kind: 'create', path: paths[0], text: `routing:\n${asBlock(items, 2)}\n` };

  const edits = items.length > 0 ? insertion(parseData(source), items) : [];
  if (!edits) {
    throw new UserError(
      l10n.t('No case was added, because {0} has an error or no "routing" list. Fix it first.', source.path),
    );
  }
  const lineEnd = lineEndOf(source);
  return {
    kind: 'edit',
    source,
    edits: edits.map(({ span, text }) => ({ span, text: text.replaceAll('\n', lineEnd) })),
  };
}

function asWritten(skill: Skill, { query, expect, history, ...rest }: NewRoutingCase): object {
  return {
    query,
    expect: expect === skill.name ? undefined : expect,
    history: history?.length ? history.map(({ role, content }) => ({ [role]: content })) : undefined,
    arguments: rest.arguments && Object.keys(rest.arguments).length > 0 ? rest.arguments : undefined,
    author: rest.isModelWritten ? 'model' : undefined,
  };
}

function insertion({ source, root, faults }: DataDocument, items: object[]): TextEdit[] | undefined {
  const insert = (at: number, text: string): TextEdit => ({ span: { start: at, end: at }, text });
  const columnOf = (offset: number): number => positionAt(source, offset).character;
  const endOfLine = (offset: number): number => lineAround(source, offset).end;
  if (faults.length > 0) return undefined;

  const entry = entryOf(root, 'routing');
  if (!entry) {
    const isEmpty = !root || root.span.start === root.span.end;
    if (!isEmpty && (root.kind !== 'map' || root.flow)) return undefined;
    const indent = isEmpty ? 0 : columnOf(root.span.start);
    const gap = /(^|\n)$/.test(source.text) ? '' : '\n';
    return [
      insert(source.text.length, `${gap}${' '.repeat(indent)}routing:\n${asBlock(items, indent + 2)}\n`),
    ];
  }
  const { value, keySpan } = entry;
  const isEmpty =
    value.kind === 'list' ? value.items.length === 0 : value.kind === 'scalar' && value.value === null;
  if (isEmpty && root?.kind === 'map' && !root.flow) {
    const block = asBlock(items, columnOf(keySpan.start) + 2);
    return [{ span: value.span, text: '' }, insert(endOfLine(value.span.end), `\n${block}`)];
  }
  const last = value.kind === 'list' ? value.items.at(-1) : undefined;
  if (value.kind !== 'list' || !last) return undefined;
  if (value.flow) return [insert(last.span.end, items.map((item) => `, ${JSON.stringify(item)}`).join(''))];
  return [insert(endOfLine(last.span.end), `\n${asBlock(items, columnOf(value.span.start))}`)];
}

function asBlock(items: object[], indent: number): string {
  const document = new Document(items, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) === 'arguments' && isCollection(value)) value.flow = true;
    },
  });
  const text = document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true });
  return text.trimEnd().replace(/^(?=.)/gm, ' '.repeat(indent));
}
