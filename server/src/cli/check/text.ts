import type { Diagnostic } from '../../api/check';
import { lineAround, type Location } from '../../base/source';
import { leftOutLines } from '../left-out';
import { counted, paint, printable } from '../terminal';
import { rangeOf, summaryLine, type CheckReport } from './report';

const COLOURS = { error: 'red', warning: 'yellow', info: 'blue' } as const;
const MIN_GROUP = 4;
const MAX_LISTED_INFO = 10;
const EXCERPT_LENGTH = 100;
const CONTEXT_BEFORE = 30;
const WIDE = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE4F\uFF00-\uFF60\uFFE0-\uFFE6]/g;

type Group = [Diagnostic, ...Diagnostic[]];

export function textReport(report: CheckReport): string {
  const { findings, fixable, fixedFiles } = report;
  return [
    ...groupsOf(findings).map(describeGroup),
    ...(fixedFiles ? [`Fixed ${counted(fixedFiles.length, 'file')}.`] : []),
    ...leftOutLines(report.leftOut),
    summaryLine(report) + (fixable ? ` --fix can fix ${fixable}.` : ''),
  ].join('\n');
}

/** Findings of one rule and level stand together, at the place of the first, once there are several. */
function groupsOf(findings: readonly Diagnostic[]): Group[] {
  const byKind = new Map<string, Group>();
  const kindOf = ({ rule, severity }: Diagnostic): string => `${severity} ${rule}`;
  for (const finding of findings) {
    const group = byKind.get(kindOf(finding));
    if (group) group.push(finding);
    else byKind.set(kindOf(finding), [finding]);
  }
  return findings.flatMap((finding): Group[] => {
    const group = byKind.get(kindOf(finding));
    if (!group || group.length < MIN_GROUP) return [[finding]];
    return group[0] === finding ? [group] : [];
  });
}

/** The first in full, and each of the others on a line, with the sentences that the first does not have. */
function describeGroup([first, ...others]: Group): string {
  if (others.length === 0) return describe(first);
  const said = new Set(sentencesOf(first));
  const listed = first.severity === 'info' ? others.slice(0, MAX_LISTED_INFO) : others;
  const unlisted = others.length - listed.length;
  return [
    `${describe(first)}  ${others.length} more of ${first.rule}:`,
    ...listed.map((other) => {
      const own = sentencesOf(other).filter((sentence) => !said.has(sentence));
      return `    ${position(other)} ${printable(own.join(' '))}`.trimEnd();
    }),
    ...(unlisted > 0 ? [`    and ${unlisted} more, which --format json lists`] : []),
    '',
  ].join('\n');
}

function sentencesOf({ message }: Diagnostic): string[] {
  return message.split(/(?<=[.?]) /);
}

function describe(finding: Diagnostic): string {
  const { severity, rule, message, related } = finding;
  return [
    `${paint('bold', position(finding))} ${paint(COLOURS[severity], severity)} ${paint('dim', rule)}`,
    `  ${printable(message)}`,
    ...excerpt(finding),
    ...related.map((other) => `  see ${position(other)}: ${printable(other.message)}`),
    '',
  ].join('\n');
}

function position(location: Location): string {
  const { file, line, column } = rangeOf(location);
  return `${printable(file)}:${line}:${column}`;
}

/** The first line of the finding, cut to a window around it and underlined. */
function excerpt(finding: Diagnostic): string[] {
  const { source, span, severity } = finding;
  const line = lineAround(source, span.start);
  if (source.fault || line.start === line.end) return [];
  const start = Math.max(line.start, Math.min(span.start - CONTEXT_BEFORE, line.end - EXCERPT_LENGTH));
  const end = Math.min(line.end, start + EXCERPT_LENGTH);
  const shown = (from: number, to: number): string => printable(source.text.slice(from, to).toWellFormed());
  const before = (start > line.start ? '…' : '') + shown(start, span.start);
  const carets = '^'.repeat(Math.max(1, widthOf(shown(span.start, Math.min(span.end, end)))));
  const number = String(rangeOf(finding).line);
  return [
    `  ${paint('dim', `${number} |`)} ${before}${shown(span.start, end)}${end < line.end ? '…' : ''}`,
    `  ${paint('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(widthOf(before))}${paint(COLOURS[severity], carets)}`,
  ];
}

function widthOf(text: string): number {
  return text.replace(WIDE, '  ').length;
}
