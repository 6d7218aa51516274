import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { select } from '../../server/src/cli/selection';
import { Checker } from '../../server/src/rules/checker';
import { groupBy } from '../../server/src/base/group-by';
import { lineAround, positionAt, textAt } from '../../server/src/base/source';

/**
 * How many findings real skills get, with each subfolder checked as a collection of its own.
 * `--sample N --seed S` also draws warnings to read; `--rule` and `--level` narrow the draw.
 */
export function run(folder: string, flags: string[]) {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args: flags,
    options: { sample: text, seed: text, rule: text, level: text },
  });
  const collections = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const { registry, skills } = select([path.join(folder, name)]);
      const checker = new Checker(registry);
      return { name, skills: skills.length, findings: skills.flatMap((skill) => checker.checkSkill(skill)) };
    });
  const findings = collections.flatMap((collection) => collection.findings);
  const all = { name: 'all', skills: collections.reduce((sum, { skills }) => sum + skills, 0), findings };
  console.table(
    [...collections, all].map(({ name, skills, findings }) => {
      const counts = levelsOf(findings);
      const rate = Number(((counts.error + counts.warning) / skills).toFixed(2));
      return { name, skills, ...counts, 'errors and warnings per skill': rate };
    }),
  );
  console.table(
    [...groupBy(findings, ({ rule }) => rule)].map(([rule, own]) => ({ rule, ...levelsOf(own) })),
  );

  const pool = findings.filter(
    ({ severity, rule }) => severity === (values.level ?? 'warning') && rule === (values.rule ?? rule),
  );
  const size = Math.min(Number(values.sample ?? 0), pool.length);
  const draw = fc.shuffledSubarray(pool, { minLength: size, maxLength: size });
  const [sample] = fc.sample(draw, { seed: Number(values.seed ?? 1), numRuns: 1, unbiased: true });
  for (const [at, finding] of sample.entries()) {
    console.log(`\n${at + 1}. ${finding.rule}: ${finding.message}`);
    for (const place of [finding, ...finding.related.slice(0, 1)]) console.log(excerpt(folder, place));
  }
}

function levelsOf(findings) {
  const count = (level) => findings.filter(({ severity }) => severity === level).length;
  return { error: count('error'), warning: count('warning'), info: count('info') };
}

function excerpt(folder: string, { source, span }) {
  const lines = { start: lineAround(source, span.start).start, end: lineAround(source, span.end).end };
  const place = `${path.relative(folder, source.path)}:${positionAt(source, span.start).line + 1}`;
  return `   ${place}  ${textAt(source, lines).replace(/\s+/g, ' ').slice(0, 600)}`;
}
