import fs from 'node:fs/promises';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { writeSafely } from '../base/write';
import { derivedFrom } from '../project/derived';
import { casesAffectedBy } from '../testing/affected';
import { asRun } from '../testing/latest/as-run';
import { digestOf } from '../testing/latest/digest';
import type { Conditions } from '../testing/latest/fingerprint';
import { ResultStore } from '../testing/latest/store';
import { restoreResults, serializeResults } from '../testing/latest/stored';
import { traceText } from '../testing/trace-text';
import type { Project } from './project';
import { allCasesOf } from './tests';
import type { TestCase, TestRun } from './types';

interface ResultsOptions {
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
