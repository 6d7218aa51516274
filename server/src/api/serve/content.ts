import { readWithin } from '../../base/confined';
import { decode, disk } from '../../base/disk';
import { UserError } from '../../base/faults';
import { joinPath, relativePath } from '../../base/paths';
import { MAX_FILE_BYTES } from '../../base/source';
import { isExactNumber, stringifyExact } from '../../formats/exact';
import type { JsonObject } from '../../formats/node';
import type { Version } from '../../runtime/versions/version';
import type { Skill } from '../../skill/skill';
import { TEST_FOLDER } from '../../skill/tests/places';
import type { CallResult } from '../run';

const MAX_FILES_LISTED = 200;

export interface SkillSummary {
  readonly name: string;
  readonly description: string;
  readonly version?: string;
  /** False for a skill that is only instructions. */
  readonly runnable: boolean;
}

export interface LoadedSkill extends SkillSummary {
  readonly instructions: string;
  readonly parameters?: JsonObject;
  readonly outputSchema?: JsonObject;
  /** From the skill's folder, without its tests. */
  readonly files: readonly string[];
}

export function summaryOf({ name, description, usage, version, entryScript, workflow }: Skill): SkillSummary {
  const runnable = !!(entryScript ?? workflow);
  return { name, description: description || usage.join(' '), version: version?.text, runnable };
}

export function contentOf({ skill, files }: Version): LoadedSkill {
  const { markdown, usage, disallowed, parameters, outputSchema, folder, file } = skill;
  const instructions = [
    markdown?.source.text.slice(markdown.bodyStart).trim(),
    ...usage.map((text) => `Use when: ${text}`),
    ...disallowed.map((text) => `Do not use when: ${text}`),
  ];
  const paths = [...files.keys()].filter((path) => path !== file).map((path) => relativePath(folder, path));
  return {
    ...summaryOf(skill),
    instructions: instructions.filter(Boolean).join('\n\n'),
    parameters,
    outputSchema,
    files: paths.filter((path) => !TEST_FOLDER.test(path.split('/', 1).join(''))).slice(0, MAX_FILES_LISTED),
  };
}

/** Only a file that was found in the skill can be named, so no path leads out of it. */
export function fileOf({ skill: { name, folder }, files }: Version, written: string): string {
  const path = joinPath(folder, written.replaceAll('\\', '/'));
  const file = files.get(path);
  if (!file)
    throw new UserError(
      `"${written}" is not a file of "${name}". Load the skill to see the paths of its files.`,
    );
  const source = file.bytes ? decode(path, file.bytes) : readWithin(disk, folder, folder, path);
  if (source && !source.fault && !source.text.includes('\0')) return source.text;
  throw new UserError(
    `"${written}" cannot be read as UTF-8 text of at most ${MAX_FILE_BYTES / 2 ** 20} MiB. Go on without it.`,
  );
}

/** A copy for JavaScript callers, in which an integer that a number would round is a string. */
export function plainResultOf(result: CallResult): unknown {
  return JSON.parse(JSON.stringify(result), (_key, value: unknown) => {
    if (!isExactNumber(value)) return value;
    const spelt = stringifyExact(value);
    return /^-?\d+$/.test(spelt) ? spelt : Number(spelt);
  });
}
