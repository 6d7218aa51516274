import { escapeText } from '../escape';
import { leftOutLines } from '../left-out';
import { printable, type Escaped } from '../terminal';
import { rangeOf, repositoryPathOf, summaryLine, type CheckReport } from './report';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function githubAnnotations(report: CheckReport): Escaped {
  const annotations = report.findings.map((finding) => {
    const file = repositoryPathOf(finding);
    const { line, column, endLine, endColumn } = rangeOf(finding);
    // GitHub takes columns only within one line.
    const columns = line === endLine ? { col: column, endColumn } : {};
    const properties = Object.entries({ file, line, endLine, ...columns, title: `skilldesk ${finding.rule}` })
      .map(([key, value]) => `${key}=${escape(String(value), /[%:,]/g)}`)
      .join();
    return `::${COMMANDS[finding.severity]} ${properties}::${escape(finding.message, /%/g)}`;
  });
  return {
    escaped: [...annotations, ...leftOutLines(report.leftOut).map(escapeText), summaryLine(report)].join(
      '\n',
    ),
  };
}

function escape(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}
