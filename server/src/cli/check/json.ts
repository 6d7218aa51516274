import { displayPath } from '../selection';
import { placeOf, type Report } from './report';

export function jsonReport({ skills, findings, fixedFiles }: Report): string {
  const diagnostics = findings.map((finding) => ({
    ...placeOf(finding),
    severity: finding.severity,
    rule: finding.rule,
    message: finding.message,
    related: finding.related.map((related) => ({ ...placeOf(related), message: related.message })),
  }));
  return JSON.stringify({ skills, diagnostics, fixed: fixedFiles?.map(displayPath) }, undefined, 2);
}
