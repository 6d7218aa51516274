import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { groupBy } from '../../server/src/base/group-by';
import { CLI } from '../support/cli';

const MAX_OF_A_RULE = 12;

/**
 * What `check` finds in real skills, with each subfolder checked as a repository of its own.
 * `--sample N --seed S` also draws errors and warnings to read; `--rule` narrows the draw.
 */
export function run(folder: string, flags: string[]) {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args: flags, options: { sample: text, seed: text, rule: text } });
  const repositories = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const options = { cwd: folder, reject: false };
      const { stdout } = execaSync(process.execPath, [CLI, 'check', name, '--format', 'json'], options);
      const { skills, diagnostics } = JSON.parse(stdout);
      return { name, skills, findings: diagnostics };
    });
  const findings = repositories.flatMap((repository) => repository.findings);
  const all = { name: 'all', skills: repositories.reduce((sum, { skills }) => sum + skills, 0), findings };
  console.table(
    [...repositories, all].map(({ name, skills, findings }) => {
      const counts = levelsOf(findings);
      const rate = Number(((counts.error + counts.warning) / skills).toFixed(2));
      return { name, skills, ...counts, 'errors and warnings per skill': rate };
    }),
  );
  console.table(
    [...groupBy(findings, ({ rule }) => rule)].map(([rule, own]) => ({ rule, ...levelsOf(own) })),
  );

  const pool = findings.filter(({ severity, rule }) => severity !== 'info' && rule === (values.rule ?? rule));
  const shuffle = fc.shuffledSubarray(pool, { minLength: pool.length });
  const [shuffled] = fc.sample(shuffle, { seed: Number(values.seed ?? 1), numRuns: 1, unbiased: true });
  const byRule = groupBy(shuffled, ({ rule }) => rule);
  const sample = shuffled
    .filter((finding) => values.rule || byRule.get(finding.rule).indexOf(finding) < MAX_OF_A_RULE)
    .slice(0, Number(values.sample ?? 0));
  for (const [at, finding] of sample.entries()) {
    console.log(`\n${at + 1}. ${finding.severity} ${finding.rule}: ${finding.message}`);
    for (const place of [finding, ...finding.related.slice(0, 1)]) console.log(excerpt(folder, place));
  }
}

function levelsOf(findings) {
  const count = (level) => findings.filter(({ severity }) => severity === level).length;
  return { error: count('error'), warning: count('warning'), info: count('info') };
}

function excerpt(folder: string, { file, line }) {
  const written = fs.readFileSync(path.join(folder, file), 'utf8').split('\n')[line - 1];
  return `   ${file}:${line}  ${written.trim().slice(0, 600)}`;
}
