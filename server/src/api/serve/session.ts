import { setMaxListeners } from 'node:events';
import { derived } from '../../base/derived';
import { messageOf, UserError } from '../../base/faults';
import { estimateRouter } from '../../engines/routing/estimate';
import { removal } from '../../engines/routing/filter';
import { redacted, secretsOf } from '../../runtime/secrets';
import { CallSession } from '../../runtime/session';
import { maskFields } from '../../runtime/traces/mask';
import type { TraceFields } from '../../runtime/traces/line';
import type { Tracer } from '../../runtime/traces/tracer';
import type { Deployment } from '../../runtime/versions/deployment';
import type { Release } from '../../runtime/versions/release';
import type { Views } from '../../runtime/versions/views';
import type { Skill } from '../../skill/skill';
import { route, type Routed } from '../route';
import { asJson, runSkill, whyUnavailable, type CallResult, type ScriptSettings } from '../run';
import type { Engines, Removal, RouteRequest } from '../types';
import { contentOf, fileOf, summaryOf, type LoadedSkill, type SkillSummary } from './content';
import { HeldVersions } from './held';

const DEFAULT_MATCHES = 5;

/** What the sessions of one service share. */
export interface SessionContext {
  readonly deployment: Deployment;
  readonly views: Views;
  readonly tracer: Tracer;
  readonly scripts: ScriptSettings;
  readonly timeoutSeconds?: number;
  readonly engines?: Engines;
  /** False for a sibling of a skill that was named alone, which only workflows can call. */
  readonly isChosen: (skill: Skill) => boolean;
  readonly onClose: (session: Session) => void;
}

export interface SessionOptions {
  /** Decides the split between versions. */
  readonly id: string;
  /** For a session as long as the process: it holds a version only from one load of that skill to the next. */
  readonly followsEdits?: boolean;
}

export interface ServedSkill extends SkillSummary, Pick<LoadedSkill, 'parameters' | 'outputSchema'> {
  readonly resident: boolean;
  /** Why it is kept out of routing. */
  readonly unavailable?: string;
}

/** One conversation's use of the skills: its versions, its cached results and its traces. */
export class Session {
  readonly id: string;
  private readonly held: HeldVersions;
  private readonly calls = new CallSession();
  private readonly used = new Map<string, string | null>();
  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly context: SessionContext,
    { id, followsEdits = false }: SessionOptions,
    release: Release,
  ) {
    this.id = id;
    this.held = new HeldVersions(release, id, followsEdits);
    setMaxListeners(0, this.closing.signal);
  }

  async list(): Promise<ServedSkill[]> {
    await this.update();
    return this.held.skills
      .filter((skill) => skill.enabled && this.context.isChosen(skill))
      .map((skill) => ({
        ...summaryOf(skill),
        parameters: skill.parameters,
        outputSchema: skill.outputSchema,
        resident: this.held.isResident(skill),
        unavailable: this.whyUnavailable(skill),
      }));
  }

  /** The best of the ranking that `route` and the tests use. It never asks a chat model. */
  async search(query: string, limit = DEFAULT_MATCHES): Promise<(SkillSummary & { score: number })[]> {
    const engines = { router: estimateRouter(this.context.engines?.embedder) };
    const { candidates } = await this.tracked(this.routeBy('search', { query }, engines));
    return candidates
      .flatMap(({ name, score }) => {
        const skill = this.held.get(name)?.skill;
        return skill && this.context.isChosen(skill)
          ? { ...summaryOf(skill), score: Number(score.toFixed(2)) }
          : [];
      })
      .slice(0, limit);
  }

  route(request: RouteRequest): Promise<Routed> {
    return this.tracked(this.routeBy('route', request, this.context.engines));
  }

  async load(name: string): Promise<LoadedSkill> {
    await this.update();
    this.held.holdForLoad(name);
    const version = this.held.require(name, this.context.isChosen);
    const reason = this.whyUnavailable(version.skill);
    if (reason) throw new UserError(reason);
    this.used.set(name, version.skill.version?.text ?? null);
    return contentOf(version);
  }

  async readFile(name: string, path: string): Promise<string> {
    await this.update();
    return fileOf(this.held.require(name, this.context.isChosen), path);
  }

  /** Never rejects. */
  run(name: string, input: unknown, signal?: AbortSignal): Promise<CallResult> {
    return this.tracked(this.call(name, input, signal));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.running);
    this.context.onClose(this);
  }

  private async routeBy(kind: 'search' | 'route', request: RouteRequest, engines?: Engines): Promise<Routed> {
    const { query } = request;
    if (typeof query !== 'string' || !query.trim())
      throw new UserError('The query is empty. Say what is to be done.');
    const end = this.context.tracer.start(kind);
    try {
      await this.update();
      const { skills, removed } = this.routable(this.held.skills);
      const routed = await this.context.views.with(skills, (registry) =>
        route({ registry, skills, paths: [] }, request, { engines, signal: this.closing.signal }),
      );
      if ('error' in routed) throw new UserError(routed.error.message);
      const name = routed.decision.kind === 'skill' ? routed.decision.name : null;
      end(this.traceOf({ query, skill_name: name }));
      return { ...routed, removed: [...routed.removed, ...removed] };
    } catch (error) {
      end(this.traceOf({ query, exec_code: 'failed', worker_error: messageOf(error) }));
      throw error;
    }
  }

  private async call(name: string, input: unknown, cancel?: AbortSignal): Promise<CallResult> {
    const { deployment, tracer, scripts, timeoutSeconds, isChosen } = this.context;
    const end = tracer.start('run');
    const signal = cancel ? AbortSignal.any([cancel, this.closing.signal]) : this.closing.signal;
    const resolve = (callee: string): Skill | undefined => this.held.get(callee)?.callable;
    let result: CallResult;
    try {
      await this.update();
      const { callable } = this.held.require(name, isChosen);
      this.used.set(name, callable.version?.text ?? null);
      const options = { session: this.calls, scripts, timeoutSeconds, signal, resolve };
      result = await runSkill(deployment, callable, input, options);
    } catch (thrown) {
      const code = signal.aborted ? 'cancelled' : 'unknown_skill';
      const error = { code, message: messageOf(thrown), retryable: false };
      result = { skill: name, success: false, error, steps: [], latencyMs: 0 };
    }
    end(
      this.traceOf({
        skill_name: name,
        version: result.version ?? null,
        input_args: result.input ?? asJson(input) ?? {},
        exec_code: result.success ? 0 : result.error.code,
        worker_error: result.success ? null : result.error.message,
      }),
    );
    return result;
  }

  private async update(): Promise<void> {
    if (this.closing.signal.aborted)
      throw new UserError('The session or its project is closed. Open another.');
    this.held.update(await this.context.deployment.release());
  }

  private tracked<Result>(work: Promise<Result>): Promise<Result> {
    this.running.add(work);
    return work.finally(() => this.running.delete(work));
  }

  private whyUnavailable(skill: Skill): string | undefined {
    if (skill.dependencies.length + skill.needs.length === 0) return undefined;
    return whyUnavailable(skill, this.context.scripts, (name) => this.held.get(name)?.skill);
  }

  private readonly routable = derived((all: readonly Skill[]) => {
    const skills: Skill[] = [];
    const removed: Removal[] = [];
    for (const skill of all) {
      const reason = this.whyUnavailable(skill);
      if (reason) removed.push(removal(skill, 'needs', reason));
      else skills.push(skill);
    }
    return { skills, removed };
  });

  private traceOf(known: Partial<TraceFields>): TraceFields {
    const skill = this.held.get(known.skill_name ?? '')?.skill;
    const fields = {
      ...{ query: null, skill_name: null, version: skill?.version?.text ?? null },
      ...{ input_args: null, exec_code: null, worker_error: null, ...known },
      session_snapshot: { id: this.id, versions: Object.fromEntries(this.used) },
    };
    const secrets = secretsOf(this.context.scripts, withDependencies(this.held.skills));
    return maskFields(redacted(fields, secrets), skill?.parameters);
  }
}

const withDependencies = derived((skills: readonly Skill[]) =>
  skills.filter(({ dependencies }) => dependencies.length > 0),
);
