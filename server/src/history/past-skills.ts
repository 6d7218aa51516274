import { defaultHost } from '../registry/catalog';
import type { Registry } from '../registry/registry';
import type { Skill } from '../skill/skill';
import { isRoutingCase, type TestCase } from '../testing/case';
import type { RunOptions } from '../testing/options';
import type { CaseResult, TestRun } from '../testing/result';
import { runCases } from '../testing/run';
import { disk } from '../workspace/disk';
import { isInside } from '../workspace/paths';
import { commitsOf, counterpartOf, registryAt, type Commit } from './baseline';
import { TemporaryCopy } from './temporary-copy';

/** The skills at a git ref, on which today's cases can run. */
export class PastSkills {
  /** From each of today's skills that existed then. */
  private readonly formerSelves = new Map<Skill, Skill>();

  private constructor(
    private readonly today: Registry,
    private readonly past: Registry,
    private readonly commits: readonly Commit[],
  ) {
    for (const skill of today.skills) {
      const former = counterpartOf(skill, past);
      if (former) this.formerSelves.set(skill, former);
    }
  }

  static async at(today: Registry, ref: string): Promise<PastSkills> {
    const commits = await commitsOf(today, ref);
    return new PastSkills(today, await registryAt(today, commits), commits);
  }

  /** Leaves out cases about a skill that did not exist yet. Results speak of skills by today's names. */
  async run(cases: readonly TestCase[], chosen: RunOptions): Promise<TestRun> {
    const options = { ...chosen, host: chosen.host ?? defaultHost(this.today) };
    const backdated = cases.flatMap((testCase) => this.backdate(testCase) ?? []);
    const needsFiles = ({ kind }: TestCase): boolean =>
      kind === 'run' || kind === 'unit'
        ? options.scripts !== undefined
        : kind !== 'routing' && options.model !== undefined;
    const run = backdated.some(needsFiles)
      ? await this.runInCopy(backdated, options)
      : await runCases(this.past, backdated, options);
    const todays = new Map(cases.map((testCase) => [testCase.id, testCase]));
    const names = new Map([...this.formerSelves].map(([skill, former]) => [former.name, skill.name]));
    const nameToday = (name: string | null): string | null => name && (names.get(name) ?? name);
    const results = run.results.map(({ case: testCase, routing, ...rest }): CaseResult => ({
      ...rest,
      case: todays.get(testCase.id) ?? testCase,
      routing: routing && {
        ...routing,
        chosen: nameToday(routing.chosen),
        choices: routing.choices.map(nameToday),
      },
    }));
    return { ...run, results };
  }

  private backdate(testCase: TestCase): TestCase | undefined {
    const skill = this.today.ownerOf(testCase.skillFile);
    const former = skill && this.formerSelves.get(skill);
    if (!former) return undefined;
    const { file } = testCase;
    const place = {
      skill: former.name,
      skillFile: former.file,
      file: isInside(skill.folder, file) ? former.folder + file.slice(skill.folder.length) : file,
    };
    if (!isRoutingCase(testCase) || testCase.expect.kind !== 'skill') return { ...testCase, ...place };
    const expected = this.today.resolve(testCase.expect.name, skill);
    // Where the expected skill has since been deleted, the case passed then and is broken now.
    const name = expected ? this.formerSelves.get(expected)?.name : testCase.expect.name;
    return name === undefined ? undefined : { ...testCase, ...place, expect: { kind: 'skill', name } };
  }

  private runInCopy(cases: readonly TestCase[], options: RunOptions): Promise<TestRun> {
    const tested = new Set(cases.map(({ skillFile }) => skillFile));
    const folders = [...this.formerSelves]
      .filter(([, former]) => tested.has(former.file))
      .map(([skill, former]) => ({
        today: skill.folder,
        committed: this.past.workspace.realPath(former.folder),
      }));
    return TemporaryCopy.with(this.commits, folders, (copy) => {
      const roots = this.past.roots.map((root) => ({
        ...root,
        path: copy.placeOf(root.path),
        boundary: copy.placeOf(root.boundary),
      }));
      const placed = cases.map((testCase) => ({
        ...testCase,
        file: copy.placeOf(testCase.file),
        skillFile: copy.placeOf(testCase.skillFile),
      }));
      return runCases(this.past.over(disk, roots), placed, options);
    });
  }
}
