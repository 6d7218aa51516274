import { version } from '../../../../package.json';
import { RULES } from '../../api/check';
import type { Location } from '../../base/source';
import { rangeOf, type CheckReport } from './report';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

export function sarifReport({ findings }: CheckReport): string {
  const rules = RULES.map(({ id, severity, summary, explanation }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: messageOf(finding.message),
    locations: [locationOf(finding)],
    relatedLocations: finding.related.map((related, id) => ({
      id,
      ...locationOf(related),
      message: messageOf(related.message),
    })),
  }));
  const run = {
    tool: { driver: { name: 'Skilldesk', version, rules } },
    columnKind: 'utf16CodeUnits',
    results,
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return JSON.stringify(log, undefined, 2);
}

/** In SARIF, `[text](target)` is a link and `{0}` a placeholder, even in plain text. */
function messageOf(text: string): object {
  return { text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function locationOf(location: Location): object {
  const { file, line, column, endLine, endColumn } = rangeOf(location);
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
