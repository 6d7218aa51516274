import { join } from 'node:path';
import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import type { Finding } from '../api/types';
import { locationOf, rangeOf, uriOf } from './convert';
import type { DiagnosticData } from './protocol';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function diagnosticOf(finding: Finding): Diagnostic {
  return {
    source: 'Skilldesk',
    range: rangeOf(finding),
    severity: SEVERITIES[finding.severity],
    message: finding.message,
    code: finding.rule,
    data: { isBuiltIntoVsCode: finding.isBuiltIntoVsCode === true } satisfies DiagnosticData,
    // The rule pages ship beside the bundle, so the link works offline and matches this version.
    codeDescription: { href: uriOf(join(__dirname, '../docs/rules', `${finding.rule}.md`)) },
    relatedInformation: finding.related.map((related) => ({
      location: locationOf(related),
      message: related.message,
    })),
  };
}
