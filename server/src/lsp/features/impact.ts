import { setImmediate as nextTurn } from 'node:timers/promises';
import { CodeLensRefreshRequest, type CodeLens } from 'vscode-languageserver';
import { ImpactEstimator, type Impact, type Move } from '../../tuning/impact';
import { changeDetector } from '../../project/derived';
import { impactTitle } from '../impact-title';
import { LastCommit } from '../../project/git/last-commit';
import { isHostId } from '../../hosts/ids';
import { defaultHost } from '../../catalog/catalog';
import type { Skill } from '../../skill/skill';
import { isExpected } from '../../skill/tests/case';
import { pathOf, rangeOf, uriOf } from '../convert';
import { movedQueries, SHOW_IMPACT_COMMAND, type MovedQuery } from '../protocol';
import type { Feature, Session } from '../session';

const SLICE_MS = 5;
const REFRESH_DELAY_MS = 30;

export const impact: Feature = {
  capabilities: { codeLensProvider: {} },
  register(session) {
    const lenses = new ImpactLenses(session);
    session.connection.onCodeLens(({ textDocument }) => lenses.in(pathOf(textDocument.uri)));
    session.files.changed.event(() => lenses.refresh());
    session.settingsChanged.event(() => lenses.refresh());
    session.answer(movedQueries, async ({ uri }) => {
      const estimated = await lenses.estimate(() => session.skillAt(uri));
      return estimated?.impact.moves.map(asMovedQuery) ?? [];
    });
  },
};

class ImpactLenses {
  private readonly estimator: ImpactEstimator;
  private readonly lastCommit: LastCommit;
  private refreshing: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {
    this.estimator = new ImpactEstimator(session.registry);
    this.lastCommit = new LastCommit(session.registry, () => this.refresh());
  }

  async in(path: string): Promise<CodeLens[]> {
    const { files, registry, settings, options } = this.session;
    if (settings.impact?.enabled === false) return [];
    await files.scanned;
    const estimated = await this.estimate(() => {
      const skill = registry.ownerOf(path);
      return skill?.description && skill.fields.get('description')?.source.path === path ? skill : undefined;
    });
    const field = estimated?.skill.fields.get('description');
    if (!estimated || !field) return [];
    const command = {
      title: impactTitle(estimated.skill, estimated.impact),
      command: options.hasEditorCommands ? SHOW_IMPACT_COMMAND : '',
      arguments: [uriOf(estimated.skill.file)],
    };
    return [{ range: rangeOf({ source: field.source, span: field.keySpan }), command }];
  }

  /** Lets keystrokes through while it works, and starts over with the skill as they leave it. */
  async estimate(find: () => Skill | undefined): Promise<{ skill: Skill; impact: Impact } | undefined> {
    const { registry, settings } = this.session;
    const committed = find() && (await this.lastCommit.registry());
    const skill = find();
    if (!skill) return undefined;
    const skillsChanged = changeDetector(registry, 'skills');
    const chosen = settings.tests?.host ?? '';
    const steps = this.estimator.estimate(
      skill,
      isHostId(chosen) ? chosen : defaultHost(registry),
      committed,
    );
    for (let sliceStart = performance.now(); !skillsChanged();) {
      const step = steps.next();
      if (step.done) return { skill, impact: step.value };
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await nextTurn();
      sliceStart = performance.now();
    }
    return this.estimate(find);
  }

  /** An edit to one skill moves the figures over its rivals too. */
  refresh(): void {
    const { client, connection } = this.session;
    if (!client.capabilities.workspace?.codeLens?.refreshSupport) return;
    clearTimeout(this.refreshing);
    const ask = (): void => void connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
    this.refreshing = setTimeout(ask, REFRESH_DELAY_MS);
  }
}

function asMovedQuery({ case: testCase, from, to }: Move): MovedQuery {
  const [wasRight, isRight] = [isExpected(testCase, from), isExpected(testCase, to)];
  const effect = wasRight === isRight ? 'same' : isRight ? 'better' : 'worse';
  const { id, query, file, line } = testCase;
  return { caseId: id, query, from, to, effect, uri: uriOf(file), line: line - 1 };
}
