import { posix } from 'node:path';
import vm from 'node:vm';
import * as l10n from '@vscode/l10n';
import { matcherOf } from '../../base/patterns';
import { messageOf, UserError } from '../../base/faults';
import { nameOf } from '../../base/paths';
import { shorten } from '../../base/shorten';
import type { ToolUse } from '../../engines/agents/tasks/driver';
import { parseJsonObject } from '../../formats/values';
import type { CallPattern, ExactCheck, Target } from '../../skill/tests/checks';
import type { Grade } from '../result';
import { programsIn } from './commands';

const MATCH_TIMEOUT_MS = 5000;
const MAX_QUOTED = 120;
/** A line of a Python or Node.js stack trace, or a complaint that a script could not start. */
const CRASH =
  /^\s+(File ".*", line \d|at .*:\d+:\d+)|can't open file|Cannot find module|: (No such file|Permission denied|(command )?not found)/;

/** What an agent did besides answering. */
export interface Work {
  readonly calls: readonly ToolUse[];
  readonly transcript: string;
  /** The files that it made or changed. */
  readonly paths: readonly string[];
  /** Any file of the project, as the agent left it. */
  readonly read: (path: string) => string | undefined;
}

/** Without `work`, as for a chat model, a check of anything but the answer stays ungraded. */
export function gradeExactly(check: ExactCheck, answer: string, work?: Work): Grade {
  const text = describeCheck(check);
  if (check.type === 'regex' && check.target === 'last_message') {
    const grade = { text, ...matched(check, answer) };
    // Silence would meet every check that wants no match.
    return answer.trim() ? grade : { text, passed: false, evidence: l10n.t('There is no final answer.') };
  }
  if (!work) return { text, passed: null, evidence: '' };
  switch (check.type) {
    case 'regex': {
      const { target } = check;
      const found = textOf(target, work);
      const { passed, evidence } = matched(check, found);
      const isOld =
        typeof target !== 'string' &&
        found !== undefined &&
        !work.paths.includes(posix.normalize(target.path));
      return {
        text,
        passed,
        evidence: isOld ? l10n.t('{0}; the agent did not change this file', evidence) : evidence,
      };
    }
    case 'file_exists': {
      const wanted = check.path.replace(/^\.\//, '');
      const glob = matcherOf(`/${wanted}`);
      const found = work.paths.filter((path) => path === wanted || glob.ignores(path));
      const evidence =
        found.length > 0 ? quote(found.join(', ')) : l10n.t('No such file was made or changed.');
      return { text, passed: found.length > 0 === check.exists, evidence };
    }
    case 'script_used': {
      const runs = work.calls.filter((call) => runsScript(call, check.path, work));
      const success = runs.find((call) => !call.isError && !hidesCrash(call, check.path));
      if (success) return { text, passed: true, evidence: quote(success.input) };
      const evidence = runs[0]
        ? l10n.t('It failed in {0}', quote(runs[0].input))
        : l10n.t('No command ran it.');
      return { text, passed: false, evidence };
    }
    case 'tool_used': {
      const { length } = work.calls.filter((call) => isCall(check, call));
      return { text, passed: isWithin(check, length), evidence: l10n.t('Calls: {0}', length) };
    }
    case 'tool_order': {
      const firstOf = (wanted: CallPattern): number => work.calls.findIndex((call) => isCall(wanted, call));
      const [before, after] = [firstOf(check.before), firstOf(check.after)];
      const evidence = l10n.t('Calls: {0}', quote(work.calls.map(({ tool }) => tool).join(', ')) || 0);
      return { text, passed: before >= 0 && before < after, evidence };
    }
  }
}

/** Whether the check is met only if one of these tools was never used in some way. */
export function forbidsUseOf(tools: readonly string[], check: ExactCheck): boolean {
  if (!('max' in check) || check.max !== 0) return false;
  return tools.some((tool) =>
    check.type === 'regex' ? check.target === 'trace' : isSameTool(tool, check.tool),
  );
}

/** So that a bad pattern costs no run. */
export function checkPatterns(checks: readonly ExactCheck[]): void {
  const work = { calls: [], transcript: '', paths: [], read: () => '' };
  for (const check of checks) {
    const calls = check.type === 'tool_order' ? [check.before, check.after] : 'tool' in check ? [check] : [];
    for (const { input = '' } of calls) matchesOf(input, '', '');
    gradeExactly(check, '', work);
  }
}

export function describeCheck(check: ExactCheck): string {
  const call = ({ tool, input }: CallPattern): string => (input ? `${tool} /${input}/` : tool);
  switch (check.type) {
    case 'file_exists':
      return check.exists
        ? l10n.t('Makes the file {0}', check.path)
        : l10n.t('Makes no file {0}', check.path);
    case 'script_used':
      return l10n.t('Runs {0}', check.path);
    case 'regex': {
      const target = typeof check.target === 'string' ? check.target : check.target.path;
      return l10n.t('Matches of /{0}/{1} in {2}: {3}', check.pattern, check.flags, target, rangeOf(check));
    }
    case 'tool_used':
      return l10n.t('Calls of {0}: {1}', call(check), rangeOf(check));
    case 'tool_order':
      return l10n.t('Calls {0} before {1}', call(check.before), call(check.after));
  }
}

function rangeOf({ min, max }: { min: number; max?: number }): string {
  return max === undefined ? l10n.t('at least {0}', min) : min === max ? String(min) : `${min}–${max}`;
}

function textOf(target: Target, { read, paths, transcript }: Work): string | undefined {
  if (typeof target !== 'string') return read(target.path);
  return target === 'files' ? paths.join('\n') : transcript;
}

/** A missing file meets no check, not even one that wants no match. */
function matched(check: ExactCheck & { type: 'regex' }, text: string | undefined): Omit<Grade, 'text'> {
  if (text === undefined) return { passed: false, evidence: l10n.t('There is no such text file.') };
  const found = matchesOf(check.pattern, check.flags, text);
  const evidence = found.length > 0 ? `${found.length} × ${quote(found[0] ?? '')}` : l10n.t('No match.');
  return { passed: isWithin(check, found.length), evidence };
}

function isCall({ tool, input }: CallPattern, call: ToolUse): boolean {
  return isSameTool(call.tool, tool) && (!input || matchesOf(input, '', call.input).length > 0);
}

/** A ban on `bash` must not pass for its spelling. */
function isSameTool(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** By its file name, since the agent may reach it from any folder, but not a namesake that the agent wrote. */
function runsScript({ tool, input }: ToolUse, script: string, { paths }: Work): boolean {
  const command = tool === 'Bash' && parseJsonObject(input)?.command;
  if (typeof command !== 'string') return false;
  const isScript = (path: string): boolean => nameOf(path) === nameOf(script);
  return programsIn(command).some(isScript) && (!paths.some(isScript) || command.includes('/skills/'));
}

/** After `|| true`, a pipe or another command, the exit code is not the script's, and only the output tells. */
function hidesCrash({ input, output = '' }: ToolUse, script: string): boolean {
  if (!/[|;]|\\n|\$\(/.test(input)) return false;
  return output.split('\n').some((line) => line.includes(nameOf(script)) && CRASH.test(line));
}

function isWithin({ min, max = Infinity }: { min: number; max?: number }, count: number): boolean {
  return count >= min && count <= max;
}

/** Under a time limit, as a pattern can backtrack for ever. */
function matchesOf(pattern: string, flags: string, text: string): string[] {
  // Python's way of writing flags.
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    const expression = new RegExp(pattern.slice(prefix.length), [...new Set(`${flags}${inline}g`)].join(''));
    const found: unknown = vm.runInNewContext(
      'text.match(expression)',
      { text, expression },
      { timeout: MATCH_TIMEOUT_MS },
    );
    return (found as string[] | null) ?? [];
  } catch (error) {
    throw new UserError(
      l10n.t(
        'The pattern /{0}/ cannot be used, so nothing was graded. Correct it. ({1})',
        pattern,
        messageOf(error),
      ),
    );
  }
}

function quote(text: string): string {
  return shorten(text.replace(/\s+/g, ' '), MAX_QUOTED);
}
