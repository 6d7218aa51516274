import type { Registry } from '../../project/registry';
import { derived } from '../../base/derived';
import { changeDetector } from '../../project/derived';
import { definitionOf } from '../../skill/definition';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../base/group-by';
import { withCallees } from '../affected';
import { skillOf } from '../attempt';
import type { TestCase } from '../../skill/tests/case';
import type { TestFile } from '../../skill/tests/file';
import { gapCases, testFilesOf } from '../../project/tests/find';
import { setupOf, type RunOptions } from '../options';
import type { CaseResult, TestRun } from '../result';
import { runCases } from '../run';
import { engineOf } from './engine';
import { Fingerprints, type Conditions } from './fingerprint';
import { identify, keyOf, type CaseIdentity } from './identity';
import { CaseRecords, shownResultOf, type CaseRecord, type RecordedResult } from './records';
import { ScriptFiles } from './script-files';

/** The result to show for a case as it is today. */
export interface LatestResult extends RecordedResult {
  readonly key: string;
  readonly result: CaseResult;
  readonly isOutOfDate: boolean;
  /** An estimate that is newer than the result, and current. */
  readonly estimate?: RecordedResult['result'];
  /** Whether an offline run would add anything. */
  readonly needsOfflineRun: boolean;
}

const identitiesIn = derived((files: readonly TestFile[]) => identify(files.flatMap(({ cases }) => cases)));

/** The latest result of every case. Those of cases that have gone are only hidden, as an undo brings them back. */
export class ResultStore {
  readonly files = new ScriptFiles();
  private kept = new CaseRecords();
  private readonly layoutChanged: () => boolean;

  constructor(
    private readonly registry: Registry,
    private readonly conditions: () => Conditions,
  ) {
    this.layoutChanged = changeDetector(registry, 'layout');
  }

  /** Leaves out cases that have gone, unless their file may be only half typed. */
  get records(): CaseRecord[] {
    const shown = new Set(this.listed().map(([, record]) => record));
    const brokenFiles = new Set(
      this.skillsWithResults()
        .flatMap((skill) => testFilesOf(this.registry, skill))
        .flatMap(({ problems, source }) => (problems.length > 0 ? source.path : [])),
    );
    return this.kept.all.filter((record) => shown.has(record) || brokenFiles.has(record.file));
  }

  set records(records: readonly CaseRecord[]) {
    this.kept = new CaseRecords(records);
  }

  keyOf(testCase: TestCase): string {
    return keyOf(this.identityOf(testCase));
  }

  /** Looks at the disk without waiting for a file watcher. Gives the definitions and test files that differ from what was read. */
  reread(): string[] {
    const { registry } = this;
    this.files.invalidate();
    return withCallees(registry, this.skillsWithResults())
      .flatMap((skill) => [
        ...definitionOf(skill),
        ...testFilesOf(registry, skill).map(({ source }) => source),
      ])
      .filter(({ path, text, fault }) => !fault && registry.workspace.read(path)?.text !== text)
      .map(({ path }) => path);
  }

  /** In the order of the cases. */
  latest(): LatestResult[] {
    const fingerprints = this.fingerprints();
    return this.listed().map(([testCase, record]) =>
      latestOf(testCase, this.identityOf(testCase), record, fingerprints),
    );
  }

  /** Runs the cases and keeps their results. `onResult` also gets what to show for the case from then on. */
  async run(
    cases: readonly TestCase[],
    options: RunOptions,
    onResult?: (result: CaseResult, key: string, latest: LatestResult | undefined) => void,
  ): Promise<TestRun> {
    const { registry } = this;
    const setup = setupOf(registry, options);
    const startedAt = new Date().toISOString();
    const scriptSkills = cases.filter(startsScripts).map((each) => skillOf(registry, each));
    const noteOutput = this.files.watch(withCallees(registry, scriptSkills));
    const skillsChanged = changeDetector(registry, 'skills');
    let fingerprints = this.fingerprints();
    const atStart = new Map(
      cases.map((each) => {
        const fingerprint = fingerprints.of(each, engineOf(each, setup, options));
        return [each, { identity: this.identityOf(each), isListed: this.isListed(each), fingerprint }];
      }),
    );
    const scriptRecords: [TestCase, CaseRecord][] = [];

    const keep = (result: CaseResult): void => {
      const { case: testCase, ...outcome } = result;
      const engine = engineOf(testCase, setup, options);
      const identity = atStart.get(testCase)?.identity ?? this.identityOf(testCase);
      // An unlisted test has the same inputs as the others of its file.
      const start = atStart.get(testCase) ?? [...atStart].find(([{ file }]) => file === testCase.file)?.[1];
      if (skillsChanged()) fingerprints = this.fingerprints();
      // Scripts are looked at again when all have ended, and it is known which files they wrote.
      const isUnchanged = startsScripts(testCase) || start?.fingerprint === fingerprints.of(testCase, engine);
      const fingerprint = (isUnchanged && start?.fingerprint) || '';
      const recorded = { result: outcome, engine, setup, startedAt, content: identity.content, fingerprint };
      const { id, name, skillFile, file } = testCase;
      const unlisted = atStart.get(testCase)?.isListed ? undefined : { id, name };
      const record = result.isCancelled
        ? this.kept.find(identity)
        : this.kept.add({ ...identity, skillFile, file, unlisted, latest: recorded });
      if (record?.latest === recorded && startsScripts(testCase)) scriptRecords.push([testCase, record]);
      onResult?.(result, keyOf(identity), record && latestOf(testCase, identity, record, fingerprints));
    };
    const run = await runCases(registry, cases, { ...options, onResult: keep });

    noteOutput();
    fingerprints = this.fingerprints();
    for (const [testCase, record] of scriptRecords) {
      if (record.latest.fingerprint !== fingerprints.of(testCase, record.latest.engine))
        this.kept.replace(record, { ...record, latest: { ...record.latest, fingerprint: '' } });
    }
    if (!run.isCancelled && options.scripts) this.dropVanishedTests(cases, startedAt);
    return run;
  }

  private fingerprints(): Fingerprints {
    if (this.layoutChanged()) this.files.invalidate();
    return new Fingerprints(this.registry, this.files, this.conditions());
  }

  private skillsWithResults(): Skill[] {
    const files = new Set(this.kept.all.map(({ skillFile }) => skillFile));
    return this.registry.skills.filter(({ file }) => files.has(file));
  }

  /** Today's cases that have a record. */
  private listed(): [TestCase, CaseRecord][] {
    const unlistedByFile = groupBy(
      this.kept.all.filter(({ unlisted }) => unlisted),
      ({ skillFile, file }) => `${skillFile}#${file}`,
    );
    const pairs = this.skillsWithResults().flatMap((skill) =>
      testFilesOf(this.registry, skill).flatMap(({ source, cases }) => {
        const [first] = cases;
        const unlisted = (first?.kind === 'unit' && unlistedByFile.get(`${skill.file}#${source.path}`)) || [];
        const made = unlisted
          .map((record) => ({ ...(first as TestCase), ...record.unlisted, line: 1 }))
          .filter(({ name }) => !cases.some((listed) => listed.name === name));
        return [...cases, ...made].map((each) => [each, this.kept.find(this.identityOf(each))] as const);
      }),
    );
    const cases = pairs.map(([testCase]) => testCase);
    for (const gap of gapCases(this.registry, cases)) pairs.push([gap, this.kept.find(this.identityOf(gap))]);
    return pairs.flatMap(([testCase, record]) => (record ? [[testCase, record]] : []));
  }

  private identityOf(testCase: TestCase): CaseIdentity {
    return (
      this.identitiesAround(testCase)?.get(testCase) ?? (identify([testCase]).get(testCase) as CaseIdentity)
    );
  }

  private isListed(testCase: TestCase): boolean {
    return testCase.kind !== 'unit' || this.identitiesAround(testCase)?.has(testCase) === true;
  }

  /** Those of all cases of its skill. */
  private identitiesAround({ skill: name, skillFile }: TestCase): Map<TestCase, CaseIdentity> | undefined {
    const skill = this.registry.named(name).find(({ file }) => file === skillFile);
    return skill && identitiesIn(testFilesOf(this.registry, skill));
  }

  /** A file that ran whole has reported every test that it still makes. */
  private dropVanishedTests(chosen: readonly TestCase[], startedAt: string): void {
    const ran = new Set(chosen);
    for (const record of this.kept.all) {
      if (!record.unlisted || record.latest.startedAt === startedAt) continue;
      const skill = this.registry.ownerOf(record.skillFile);
      const file =
        skill && testFilesOf(this.registry, skill).find(({ source }) => source.path === record.file);
      if (file?.cases.every((each) => ran.has(each))) this.kept.replace(record);
    }
  }
}

function latestOf(
  testCase: TestCase,
  identity: CaseIdentity,
  record: CaseRecord,
  fingerprints: Fingerprints,
): LatestResult {
  const isCurrent = ({ content, fingerprint, engine }: RecordedResult): boolean =>
    content === identity.content && fingerprint === fingerprints.of(testCase, engine);
  const [shown, latest] = [shownResultOf(record), record.latest];
  const isOutOfDate = !isCurrent(shown);
  const estimate =
    shown !== latest && latest.engine !== 'none' && isCurrent(latest) ? latest.result : undefined;
  const needsModel = testCase.kind === 'e2e' || testCase.kind === 'eval';
  return {
    ...shown,
    key: keyOf(identity),
    result: { ...shown.result, case: testCase },
    isOutOfDate,
    estimate,
    needsOfflineRun: isOutOfDate && !needsModel && (shown === latest || !isCurrent(latest)),
  };
}

function startsScripts({ kind }: TestCase): boolean {
  return kind === 'run' || kind === 'unit' || kind === 'e2e';
}
