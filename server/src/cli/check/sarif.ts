import { version } from '../../../../package.json';
import { RULES } from '../../api/check';
import { shorten } from '../../base/shorten';
import type { Location } from '../../base/source';
import { rangeOf, repositoryPathOf, type CheckReport } from './report';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };
/** GitHub allows 1,024 characters. */
const MAX_DESCRIPTION_LENGTH = 1000;

export function sarifReport({ findings }: CheckReport): string {
  const rules = RULES.map(({ id, severity, summary, explanation }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: shorten(explanation.split('\n\n')[0] ?? summary, MAX_DESCRIPTION_LENGTH) },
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
  const { line, column, endLine, endColumn } = rangeOf(location);
  return {
    physicalLocation: {
      artifactLocation: { uri: repositoryPathOf(location).split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
