import fs from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { derived } from '../base/derived';
import { isInside } from '../base/paths';
import { timeSlices } from '../base/time-slice';
import { writeSafely } from '../base/write';
import { derivedFrom } from '../project/derived';
import { casesOf, gapCases } from '../project/tests/find';
import type { TestFile } from '../skill/tests/file';
import { casesAffectedBy } from '../testing/affected';
import { asRun } from '../testing/latest/as-run';
import { digestOf } from '../testing/latest/digest';
import type { Conditions } from '../testing/latest/fingerprint';
import { ResultStore } from '../testing/latest/store';
import { restoreResults, serializeResults } from '../testing/latest/stored';
import { distinctTestFilesOf } from '../testing/selection';
import { traceText } from '../testing/trace-text';
import type { Project } from './project';
import { allCasesOf, casesOfSkills } from './tests';
import type { Skill, TestCase, TestRun } from './types';

const SLICE_MS = 5;

export interface ResultsOptions {
  readonly cacheFolder: string;
  /** Tells this project's results from others in the cache folder. */
  readonly id: unknown;
  /** Asked again at each use, as settings change. */
  conditions(): Conditions;
  onSaveError(error: unknown): void;
}

/** The latest result of every case, kept in a file over a restart. */
export class LatestResults extends ResultStore {
  private layoutsSeen = 0;
  private readonly layoutNumberOf = derivedFrom('layout', () => ++this.layoutsSeen);

  private constructor(
    private readonly project: Project,
    private readonly file: string,
    private readonly options: ResultsOptions,
  ) {
    super(project.registry, () => options.conditions());
  }

  static async open(project: Project, options: ResultsOptions): Promise<LatestResults> {
    const file = path.join(options.cacheFolder, 'results', `${digestOf(options.id)}.json`);
    const results = new LatestResults(project, file, options);
    try {
      await restoreResults(results, await fs.readFile(file, 'utf8'));
    } catch {
      // With no file or a damaged one, every case starts as not run.
    }
    return results;
  }

  /** Rises when the disk changes, but not while a file is only edited. */
  get diskRevision(): number {
    return this.layoutNumberOf(this.project.registry);
  }

  override async run(...args: Parameters<ResultStore['run']>): Promise<TestRun> {
    const run = await super.run(...args);
    this.save();
    return run;
  }

  clear(): void {
    this.records = [];
    this.save();
  }

  /** Undefined before the first run. */
  asOneRun(): TestRun | undefined {
    return asRun(this.latest());
  }

  /** The cases whose result a change to this file can alter. */
  casesAffectedBy(file: string): readonly TestCase[] {
    return casesAffectedBy(this.project.registry, file);
  }

  casesWithKeys(keys: readonly string[]): TestCase[] {
    const wanted = new Set(keys);
    const chosen: TestCase[] = [];
    const partlyChosenFiles = new Set<string>();
    for (const testCase of allCasesOf(this.project, this.project.registry.skills)) {
      if (wanted.delete(this.keyOf(testCase))) chosen.push(testCase);
      else partlyChosenFiles.add(testCase.file);
    }
    // A unit test whose name is made as it runs is known only from an earlier run. A whole file finds its own.
    const unlisted = (wanted.size > 0 ? this.latest() : [])
      .flatMap(({ key, result }) => (wanted.has(key) ? result.case : []))
      .filter(({ kind, file }) => kind === 'unit' && partlyChosenFiles.has(file));
    return [...chosen, ...unlisted];
  }

  traceText(key: string): string {
    const latest = this.latest().find((each) => each.key === key);
    if (!latest) return l10n.t('This trace is no longer kept. Run the case again.');
    const notes = [
      latest.isOutOfDate &&
        l10n.t('Out of date: something that this case depends on has changed. Run it again.'),
      latest.isRestored &&
        l10n.t(
          'Prompts, replies and script output are not kept after a reload. Run the case again to see them.',
        ),
    ];
    return [...notes.filter(Boolean), traceText(latest.result)].join('\n\n');
  }

  private save(): void {
    try {
      writeSafely(this.file, serializeResults(this), { isCache: true });
    } catch (error) {
      this.options.onSaveError(error);
    }
  }
}

/** A skill that has tests, or a file or folder that may hold one and could not be read. */
export interface Suite {
  readonly file: string;
  readonly name: string;
  readonly testFiles: readonly string[];
  readonly cases: number;
  /** How many of the cases could not be read. */
  readonly broken: number;
  /** Changes when any of its cases does. */
  readonly stamp: string;
}

export async function listSuites(project: Project): Promise<Suite[]> {
  const { registry, skills } = project;
  const suites: Suite[] = [];
  // The first listing reads folders, and must not hold up typing.
  const pause = timeSlices(SLICE_MS);
  for (const skill of skills) {
    suites.push(suiteOf(skill, distinctTestFilesOf(registry, skill, skills)));
    await pause();
  }
  for (const gap of gapsOf(project))
    suites.push({
      file: gap.file,
      name: gap.skill,
      testFiles: [],
      cases: 1,
      broken: 1,
      stamp: digestOf(gap),
    });
  return suites.filter(({ cases }) => cases > 0);
}

/** Each suite is named by its `file`. */
export function casesOfSuites(project: Project, files: readonly string[]): TestCase[] {
  const wanted = new Set(files);
  const gaps = gapsOf(project).filter(({ file }) => wanted.delete(file));
  const skills = [...wanted].flatMap((file) => project.registry.ownerOf(file) ?? []);
  return [...casesOfSkills(project, skills), ...gaps];
}

/** Not those among the user's own skills, nor those that a skill lists as its own broken case. */
function gapsOf({ registry, paths }: Project): TestCase[] {
  const owners = registry.gaps.flatMap(({ source }) => registry.ownerOf(source.path) ?? []);
  const listed = owners.flatMap((skill) => casesOf(registry, skill));
  return gapCases(registry, listed).filter(({ file }) => paths.some((folder) => isInside(folder, file)));
}

const suiteOf = derived(({ file, name }: Skill, files: readonly TestFile[]): Suite => {
  const cases = files.flatMap((each) => each.cases);
  const broken = cases.filter(({ kind }) => kind === 'broken').length;
  const testFiles = files.map(({ source }) => source.path);
  return { file, name, testFiles, cases: cases.length, broken, stamp: digestOf(cases) };
});
