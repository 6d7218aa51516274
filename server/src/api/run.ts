import * as l10n from '@vscode/l10n';
import { messageOf, UserError } from '../base/faults';
import { isMap, parseExact, stringifyExact } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { likeliestMeant } from '../project/likeliest-meant';
import type { Registry } from '../project/registry';
import { shareOf } from '../project/shares';
import {
  aboutFailedStep,
  callSkill,
  DEFAULT_TIMEOUT_SECONDS,
  type CallOutcome,
  type ScriptStep,
} from '../runtime/call';
import { configurationOf } from '../runtime/configuration';
import type { ScriptSettings } from '../runtime/environment';
import { errorOfThrown, type CallError } from '../runtime/errors';
import { NotStarted } from '../runtime/faults';
import { redacted, secretsOf } from '../runtime/secrets';
import { CallSession } from '../runtime/session';
import type { Resolve } from '../runtime/workflow';
import type { Skill } from '../skill/skill';
import { describeUnknownSkill } from './named-skill';
import type { Project } from './project';

export { stringifyExact, type CallError, type ScriptSettings };

const SECRET_KEY = /key|token|secret|pass|credential|auth/i;
const SETUP_CODES = [
  'unknown_skill',
  'not_runnable',
  'missing_config',
  'missing_dependency',
  'internal_error',
];

interface CallOptions {
  /** Holds the result cache. Without one, only the steps of this call share results. */
  readonly session?: CallSession;
  readonly scripts?: ScriptSettings;
  /** For each script, and for the wait that a limit causes. */
  readonly timeoutSeconds?: number;
  readonly signal?: AbortSignal;
  /** Finds the skills that workflow steps and fallbacks name. */
  readonly resolve?: Resolve;
}

export type CallResult = Pick<CallOutcome, 'input' | 'isCached' | 'fallback'> & {
  readonly skill: string;
  readonly version?: string;
  /** The script's result as it printed it. */
  readonly printed?: Json;
  readonly steps: readonly ScriptStep[];
  readonly latencyMs: number;
} & (
    { readonly success: true; readonly data: Json } | { readonly success: false; readonly error: CallError }
  );

/** Never rejects: every failure is a result. Secrets are masked in it. */
export async function runSkill(
  { registry, skills = [] }: Pick<Project, 'registry'> & Partial<Project>,
  wanted: string | Skill,
  given: unknown,
  options: CallOptions = {},
): Promise<CallResult> {
  const start = performance.now();
  const {
    session = new CallSession(),
    scripts: settings = {},
    timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
    signal,
  } = options;
  const reached = new Set<Skill>();
  const resolve: Resolve = (name, from) => {
    const found = options.resolve ? options.resolve(name, from) : registry.resolve(name, from);
    if (found) reached.add(found);
    return found;
  };
  const steps: ScriptStep[] = [];
  const onStep = (step: ScriptStep): void => void steps.push(step);
  let skill: Skill | undefined;
  let ending: CallOutcome;
  try {
    skill = typeof wanted === 'string' ? skillNamed(registry, wanted, skills) : wanted;
    reached.add(skill);
    const reason = whyUnavailable(skill, settings, resolve);
    if (reason) throw new NotStarted(reason, 'missing_config');
    const context = { registry, settings, timeoutSeconds, signal, session, resolve, onStep };
    ending = await callSkill(context, skill, argumentsIn(given));
  } catch (thrown) {
    const cancelled = { code: 'cancelled', message: l10n.t('The call was cancelled.'), retryable: false };
    ending = { error: signal?.aborted ? cancelled : errorOfThrown(thrown) };
  }
  const { result, error, input, isCached, fallback } = ending;
  const name = typeof wanted === 'string' ? wanted : wanted.name;
  const about = { skill: name, version: skill?.version?.text, isCached, fallback };
  const latencyMs = Math.round(performance.now() - start);
  const masked = <Value>(value: Value, keys?: RegExp): Value =>
    redacted(value, secretsOf(settings, [...reached], keys));
  // Other configuration, such as a region or an address, may well belong in the data.
  const outcome = error
    ? masked({
        success: false as const,
        error: { ...error, message: aboutFailedStep(ending, error.message) },
        printed: result?.printed,
      })
    : masked({ success: true as const, data: result?.data ?? null, printed: result?.printed }, SECRET_KEY);
  return { ...about, ...outcome, ...masked({ input, steps }), latencyMs };
}

/** Whether the call failed for want of something on this machine or in the project, and so says nothing about the skill. */
export function isSetupError(result: CallResult): boolean {
  return !result.success && result.printed === undefined && SETUP_CODES.includes(result.error.code);
}

/** What a model should see: the script's own result, and for a failure always `success` and `error`. */
export function replyOf(result: CallResult): Json {
  if (result.success) return result.printed ?? null;
  const printed = isMap(result.printed) ? result.printed : {};
  return {
    ...printed,
    success: false,
    error: { ...(isMap(printed.error) && printed.error), ...result.error },
  };
}

/** Names the configuration that the skill lacks. With `resolve`, that of the skills it needs counts too. */
export function whyUnavailable(
  skill: Skill,
  scripts: ScriptSettings = {},
  resolve?: Resolve,
): string | undefined {
  const reached = new Set([skill]);
  for (const each of reached) {
    const missing = configurationOf(each, scripts).find(({ value }) => !value);
    if (missing) {
      const { key, variable } = missing;
      return scripts.config
        ? l10n.t('"{0}" needs the configuration "{1}", which is not set. Set {2}.', each.name, key, variable)
        : l10n.t(
            '"{0}" needs the configuration "{1}", which is not set. Set {2}, and name it in the setting skilldesk.scripts.passEnv.',
            each.name,
            key,
            variable,
          );
    }
    for (const { text } of each.needs) reached.add(resolve?.(text, each) ?? each);
  }
  return undefined;
}

/** Arguments that a user typed, with no number rounded. */
export function parseInput(text: string): Json {
  try {
    return parseExact(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const example = '{"city": "Oslo"}';
    throw new UserError(
      l10n.t('The input is not JSON ({0}). Write an object such as {1}.', messageOf(error), example),
    );
  }
}

/** One of the `opened` skills wins over its siblings, and then the version with the largest share. Throws for a tie. */
function skillNamed(registry: Registry, name: string, opened: readonly Skill[]): Skill {
  const chosen = opened.filter((each) => each.name === name);
  const namesakes = chosen.length > 0 ? chosen : registry.named(name);
  const shares = namesakes.map((each) => shareOf(registry.configOf(each), each) ?? 0);
  const leading = namesakes.filter((_, at) => shares[at] === Math.max(...shares));
  const [skill, ...others] = likeliestMeant(leading, registry.roots[0]?.path ?? '');
  if (skill && others.length === 0) return skill;
  const message = skill
    ? l10n.t(
        'Several skills are named "{0}", so none was run. Name the folder of one: {1}',
        name,
        [skill, ...others].map(({ folder }) => folder).join(', '),
      )
    : describeUnknownSkill(name, registry.skills, l10n.t('Check the name.'));
  throw new NotStarted(message, 'unknown_skill');
}

function argumentsIn(given: unknown): JsonObject {
  const input = asJson(given);
  if (isMap(input)) return input;
  throw new NotStarted(
    l10n.t('The input must be a JSON object of arguments, so nothing was started.'),
    'invalid_input',
  );
}

/** A copy of a caller's arguments, which may hold anything. Undefined for a cycle or a bigint. */
export function asJson(given: unknown): Json | undefined {
  try {
    return JSON.parse(JSON.stringify(given ?? {})) as Json;
  } catch {
    return undefined;
  }
}
