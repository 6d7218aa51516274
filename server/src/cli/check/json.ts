import { displayPath } from '../selection';
import { rangeOf, type CheckReport } from './report';

export function jsonReport({ skills, mirrors, leftOut, findings, fixedFiles }: CheckReport): string {
  const diagnostics = findings.map((finding) => ({
    ...rangeOf(finding),
    severity: finding.severity,
    rule: finding.rule,
    message: finding.message,
    related: finding.related.map((related) => ({ ...rangeOf(related), message: related.message })),
  }));
  return JSON.stringify(
    {
      skills,
      mirrors: mirrors || undefined,
      leftOut: leftOut.length > 0 ? leftOut.map(displayPath) : undefined,
      diagnostics,
      fixed: fixedFiles?.map(displayPath),
    },
    undefined,
    2,
  );
}
