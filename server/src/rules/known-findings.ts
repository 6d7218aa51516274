import { relativePath } from '../base/paths';
import { textAt, type Location } from '../base/source';
import type { Skill } from '../skill/skill';
import type { Finding } from './finding';
import { narrowed } from './repeats';

const SEVERITIES = ['info', 'warning', 'error'];
const FIRST_SENTENCE = /^[^]*?(?:\. |。|$)/;
const COUNT = /(?<![\w./$-])\d+(?![\w/-]|\.\w)/g;

/** What another copy or an earlier version of a skill, or of the project's own files, was already told. */
export class KnownFindings {
  private readonly byKey = new Map<string, Finding[]>();

  add(findings: readonly Finding[], skill?: Skill): this {
    for (const whole of findings) {
      for (const place of whole.repeats?.places ?? [whole]) {
        const finding = partAt(whole, place);
        const key = keyOf(finding, skill);
        const known = this.byKey.get(key);
        if (known) known.push(finding);
        else this.byKey.set(key, [finding]);
      }
    }
    return this;
  }

  /** The findings that are new or worse. Each known one accounts for one at most. */
  subtractFrom(findings: readonly Finding[], skill?: Skill): Finding[] {
    if (this.byKey.size === 0) return [...findings];
    const isNew = (finding: Finding): boolean => {
      const known = this.byKey.get(keyOf(finding, skill)) ?? [];
      const at = known.findLastIndex((other) => !isWorse(finding, other));
      if (at >= 0) known.splice(at, 1);
      return at < 0;
    };
    return findings.flatMap((whole) => narrowed(whole, (place) => isNew(partAt(whole, place))) ?? []);
  }
}

function partAt(finding: Finding, place: Location): Finding {
  return finding.repeats?.only([place]) ?? finding;
}

function isWorse(finding: Finding, other: Finding): boolean {
  return (
    SEVERITIES.indexOf(finding.severity) > SEVERITIES.indexOf(other.severity) ||
    finding.related.length > other.related.length
  );
}

/** The same after lines have moved, a value was reworded without curing it, or the skill's folder was renamed. */
function keyOf({ rule, source, span, message }: Finding, skill: Skill | undefined): string {
  const field = [...(skill?.fields.values() ?? [])].find(
    (each) =>
      each.source.path === source.path &&
      each.keySpan.start <= span.start &&
      span.start <= each.value.span.end,
  );
  return JSON.stringify([
    rule,
    skill ? relativePath(skill.folder, source.path) : source.path,
    field?.key ?? textAt(source, span).trim(),
    FIRST_SENTENCE.exec(message)?.[0].replace(COUNT, ''),
  ]);
}
