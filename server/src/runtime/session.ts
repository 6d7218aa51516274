import { compareText } from '../base/order';
import { isJsonObject, type JsonObject } from '../formats/node';
import { policyOf } from '../skill/policy';
import type { Skill } from '../skill/skill';
import type { ScriptResult } from './envelope';

const MAX_CACHED_RESULTS = 200;

/** What the calls of one conversation share: the results of skills that declare `cache`. */
export class CallSession {
  private readonly results = new Map<string, { skill: Skill; result: ScriptResult; expires: number }>();

  recall(skill: Skill, input: JsonObject): ScriptResult | undefined {
    const cached = policyOf(skill).cache > 0 ? this.results.get(keyOf(skill, input)) : undefined;
    // An edit makes a new `Skill`, which may answer differently.
    return cached?.skill === skill && performance.now() < cached.expires
      ? structuredClone(cached.result)
      : undefined;
  }

  remember(skill: Skill, input: JsonObject, result: ScriptResult): void {
    const seconds = policyOf(skill).cache;
    if (seconds === 0 || !result.isSuccess) return;
    const expires = performance.now() + seconds * 1000;
    this.results.set(keyOf(skill, input), { skill, result: structuredClone(result), expires });
    const [oldest = ''] = this.results.keys();
    if (this.results.size > MAX_CACHED_RESULTS) this.results.delete(oldest);
  }
}

/** The order of keys does not count. */
function keyOf({ file }: Skill, input: JsonObject): string {
  return JSON.stringify([file, input], (_, value: unknown) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
      : value,
  );
}
