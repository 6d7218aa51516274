import * as l10n from '@vscode/l10n';
import type { Location } from '../base/source';
import { timeSlices } from '../base/time-slice';
import { defaultHost } from '../catalog/catalog';
import { whyUnloadable } from '../catalog/losses';
import { changeDetector } from '../project/derived';
import { LastCommit } from '../project/git/last-commit';
import { isExpected } from '../skill/tests/case';
import { estimateImpact, type Impact } from '../tuning/impact';
import { replay } from '../tuning/replay';
import { impactTitle } from './impact-title';
import type { LiveProject } from './live-project';
import type { HostId, Skill } from './types';
import type { UsageLogs } from './usage/read';
import type { Replay } from './usage/replay';

/** A test query that the offline ranking sends elsewhere than before the edits. Null is no skill. */
export interface QueryMove {
  readonly caseId: string;
  readonly query: string;
  readonly from: string | null;
  readonly to: string | null;
  /** For its test case. */
  readonly effect: 'better' | 'worse' | 'same';
  readonly file: string;
  readonly line: number;
}

/** What edits are counted from: the last commit or, without one, the files as they were opened. */
export type ImpactBaseline = 'commit' | 'opened';

/** What the edits since the baseline do to routing. */
export class ImpactTracker {
  private readonly lastCommit: LastCommit;

  constructor(
    private readonly project: LiveProject,
    onCommit: () => void,
  ) {
    this.lastCommit = new LastCommit(project.registry, onCommit);
  }

  /** One line on the description that is written in this file, if any is. */
  async summary(
    path: string,
    host?: HostId,
    logs?: UsageLogs,
  ): Promise<{ title: string; file: string; key: Location; since: ImpactBaseline } | undefined> {
    const find = (): Skill | undefined => {
      const skill = this.project.skillOf(path);
      return skill?.description && skill.fields.get('description')?.source.path === path ? skill : undefined;
    };
    const logged = logs && find() ? (await this.replay(logs, host)).moves : [];
    const found = await this.estimate(host, find);
    const field = found?.skill.fields.get('description');
    if (!found || !field) return undefined;
    const key = { source: field.source, span: field.keySpan };
    const isUnloadable = !host && whyUnloadable(this.project.registry, found.skill);
    return {
      title: isUnloadable
        ? l10n.t('No target host can read this description')
        : impactTitle(found.skill, found.impact, logged),
      file: found.skill.file,
      key,
      since: found.since,
    };
  }

  async moves(path: string, host?: HostId): Promise<QueryMove[]> {
    const found = await this.estimate(host, () => this.project.requireSkill(path));
    return (found?.impact.moves ?? []).map(({ case: testCase, from, to }) => {
      const [wasRight, isRight] = [isExpected(testCase, from), isExpected(testCase, to)];
      const effect = wasRight === isRight ? 'same' : isRight ? 'better' : 'worse';
      const { id, query, file, line } = testCase;
      return { caseId: id, query, from, to, effect, file, line };
    });
  }

  /** Which logged requests the edits move. */
  async replay({ sample }: UsageLogs, host?: HostId): Promise<Replay & { since: ImpactBaseline }> {
    const { registry } = this.project;
    const committed = await this.lastCommit.registry();
    const moves = await replay(
      sample,
      committed ?? this.project.asOpened,
      registry,
      host ?? defaultHost(registry),
    );
    return { requests: sample.length, moves, since: committed ? 'commit' : 'opened' };
  }

  /** Lets edits through while it works, and starts over after one. */
  private async estimate(
    host: HostId | undefined,
    find: () => Skill | undefined,
  ): Promise<{ skill: Skill; impact: Impact; since: ImpactBaseline } | undefined> {
    const { registry } = this.project;
    const committed = find() && (await this.lastCommit.registry());
    const skill = find();
    if (!skill) return undefined;
    const steps = estimateImpact(
      registry,
      skill,
      host ?? defaultHost(registry),
      committed ?? this.project.asOpened,
    );
    const pause = timeSlices();
    for (const hasChanged = changeDetector(registry, 'skills'); !hasChanged(); await pause()) {
      const step = steps.next();
      if (step.done) return { skill, impact: step.value, since: committed ? 'commit' : 'opened' };
    }
    return this.estimate(host, find);
  }
}
