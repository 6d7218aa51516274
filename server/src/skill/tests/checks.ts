import * as l10n from '@vscode/l10n';
import { namesOf, type Key } from '../../formats/keys';
import { entriesOf, nodeAt, writtenText, type DataNode } from '../../formats/node';
import type { SourceFile } from '../../base/source';
import { sentenceIn } from './values';

/** An expectation that needs no judge. The types and keys are those of `claude plugin eval`, and `script_used`. */
export type ExactCheck = (
  | { readonly type: 'file_exists'; readonly path: string; readonly exists: boolean }
  | (Count & {
      readonly type: 'regex';
      readonly pattern: string;
      readonly flags: string;
      readonly target: Target;
    })
  | (Count & CallPattern & { readonly type: 'tool_used' })
  | { readonly type: 'tool_order'; readonly before: CallPattern; readonly after: CallPattern }
  | { readonly type: 'script_used'; readonly path: string }
) & {
  /** Only a run with the skill could meet it, so it would inflate the gain. */
  readonly isWithOnly?: boolean;
};

/** `files` is the list of the produced files' paths. */
export type Target = (typeof TARGETS)[number] | { readonly path: string };

export interface CallPattern {
  readonly tool: string;
  /** A pattern for its arguments, as JSON. */
  readonly input?: string;
}

interface Count {
  readonly min: number;
  readonly max?: number;
}

const TARGETS = ['last_message', 'trace', 'files'] as const;

export const CHECK_KEYS: readonly Key[] = [
  {
    name: 'type',
    meaning: () => l10n.t('Makes this an exact check, which needs no judge.'),
    types: ['text'],
    suggestions: ['file_exists', 'regex', 'script_used', 'tool_used', 'tool_order'],
  },
  {
    name: 'path',
    meaning: () => l10n.t('A file that the agent makes, or a script that it runs.'),
    types: ['text'],
    example: 'report.md',
  },
  {
    name: 'pattern',
    meaning: () => l10n.t('A JavaScript regular expression.'),
    types: ['text'],
    example: 'Oslo',
  },
  {
    name: 'target',
    meaning: () => l10n.t('Where to search for the pattern, unless "path" names a file.'),
    types: ['text', 'map'],
    suggestions: TARGETS,
    default: 'last_message',
  },
  {
    name: 'tool',
    meaning: () => l10n.t("A tool that the agent calls, by Claude Code's name for it."),
    types: ['text'],
    suggestions: ['Bash', 'Read', 'Write', 'Edit', 'Skill'],
  },
];

const KNOWN_KEYS = [
  ...namesOf(CHECK_KEYS),
  ...['exists', 'flags', 'match', 'input_match', 'min', 'max', 'before', 'after', 'arm'],
  ...['id', 'name', 'text', 'description', 'weight'],
];

/** Sorts a list into exact checks and statements. */
export function expectationsIn(
  source: SourceFile,
  items: readonly DataNode[],
): { expectations: string[]; checks?: ExactCheck[] } {
  const read = items.map((item) => ownCheckIn(source, item) ?? sentenceIn(source, item));
  const checks = read.filter((each) => typeof each !== 'string');
  const expectations = read.filter((each) => typeof each === 'string').filter(Boolean);
  return checks.length > 0 ? { expectations, checks } : { expectations };
}

/** Another tool's check has keys of its own, and is left to the judge. */
export function ownCheckIn(source: SourceFile, item: DataNode): ExactCheck | undefined {
  return entriesOf(item).every(({ key }) => KNOWN_KEYS.includes(key))
    ? exactCheckIn(source, item)
    : undefined;
}

/** Undefined for any other type, or if a value is missing or unclear. `body` stands in for the pattern. */
export function exactCheckIn(
  source: SourceFile,
  node: DataNode | undefined,
  body = '',
): ExactCheck | undefined {
  const text = (...keys: string[]): string | undefined => writtenText(source, nodeAt(node, ...keys));
  const callAt = (...keys: string[]): CallPattern | undefined => {
    const tool = text(...keys, 'tool') ?? text(...keys);
    return tool ? { tool, input: text(...keys, 'input_match') } : undefined;
  };
  const [type, path] = [text('type'), text('path') ?? text('target', 'path')];
  const arm = text('arm') === 'with-only' ? { isWithOnly: true } : {};
  switch (type) {
    case 'file_exists': {
      const exists = (text('exists') ?? 'true').toLowerCase();
      return path && /^(true|false)$/.test(exists)
        ? { type, path, exists: exists === 'true', ...arm }
        : undefined;
    }
    case 'script_used':
      return path ? { type, path, isWithOnly: true } : undefined;
    case 'regex': {
      const pattern = text('pattern') ?? body;
      const named = nodeAt(node, 'target') ? text('target') : 'last_message';
      const target = path ? { path } : TARGETS.find((known) => known === named);
      const count = countOfMatch(text('match'));
      if (!pattern || !target || !count || (text('min') ?? text('max'))) return undefined;
      return { type, pattern, flags: text('flags') ?? '', target, ...count, ...arm };
    }
    case 'tool_used': {
      const call = callAt();
      const count = countOf(text('min'), text('max'));
      return (
        call && count && { type, ...call, ...count, ...(call.tool === 'Skill' ? { isWithOnly: true } : arm) }
      );
    }
    case 'tool_order': {
      const [before, after] = [callAt('before'), callAt('after')];
      return before && after && { type, before, after, ...arm };
    }
    default:
      return undefined;
  }
}

function countOfMatch(match = 'contains'): Count | undefined {
  if (match === 'contains') return { min: 1 };
  const exactly = match === 'not_contains' ? '0' : /^count:\s*(\d+)$/.exec(match)?.[1];
  return exactly === undefined ? undefined : countOf(exactly, exactly);
}

function countOf(min: string | undefined, max: string | undefined): Count | undefined {
  if (![min, max].every((text) => /^\d+$/.test(text ?? '0'))) return undefined;
  return { min: Number(min ?? (max === '0' ? 0 : 1)), max: max === undefined ? undefined : Number(max) };
}
