import { labelHosts } from '../../api/catalog';
import type { Agreement, ModelAgreement } from '../../api/usage/agreement';
import type { Replay } from '../../api/usage/replay';
import type { Coverage, Miss, UnservedGroup, Unused, Usage, VersionUsage } from '../../api/usage/report';
import { percent } from '../../base/labels';
import { shorten } from '../../base/shorten';
import { counted, paint, paragraphs, printable, table } from '../terminal';

const MAX_ROWS = 20;
const MAX_QUERIES_OF_GROUP = 3;
const BARS = '▁▂▃▄▅▆▇█';
const MAX_QUERY_LENGTH = 100;

interface Report extends Usage {
  readonly replay?: Replay & { readonly against: string };
  readonly modelAgreement?: ModelAgreement;
}

export function usageText(report: Report): string {
  const { hasData, skills, timeline, requests, unused, versions, misses, read } = report;
  const noData =
    read.files + read.unreadableFiles.length === 0
      ? 'No data: no logs of Claude Code, Codex or Gemini CLI were found. Name a log or a trace with --logs.'
      : 'No data: the logs hold no request or use for this project and period.';
  if (!hasData) return [noData, ...coverageLines(read)].join('\n');
  const charts = new Map(timeline.skills.map(({ name, uses }) => [name, chartOf(uses)]));
  const rows = skills
    .toSorted((a, b) => b.chosen + b.typed - a.chosen - a.typed)
    .map(({ name, chosen, typed, lastUsed }) => [
      name,
      chosen,
      typed,
      lastUsed?.slice(0, 10) ?? '-',
      charts.get(name) ?? '',
    ]);
  const served = requests.filter(({ skill }) => skill !== null).length;
  return paragraphs([
    tableIfAny(
      ['Skill', 'Chosen by model', 'Called by name', 'Last used', `Uses since ${timeline.start}`],
      rows,
    ),
    unused ? unusedLines(unused) : [],
    tableIfAny(
      ['Skill', 'Version', 'Calls', 'Success', 'Median', '95% within', 'Errors'],
      versions.map(versionRow),
    ),
    versions.flatMap(changeLine),
    section('Requests that probably missed their skill', misses.toReversed().map(missLine)),
    section('Repeated requests that no skill took', report.unserved.map(unservedLine)),
    section('How often routing here matches what the agent did', agreementLines(report)),
    replayLines(report),
    [`${counted(requests.length, 'request')}, of which ${served} loaded a skill.`, ...coverageLines(read)],
  ]);
}

function tableIfAny(heading: string[], rows: (string | number)[][]): string[] {
  return rows.length > 0 ? table([heading, ...rows], 'bold') : [];
}

function section(title: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const rest = lines.length > MAX_ROWS ? [`${lines.length - MAX_ROWS} more with --format json.`] : [];
  return [
    paint('bold', printable(title)),
    ...[...lines.slice(0, MAX_ROWS), ...rest].map((line) => `  ${line}`),
  ];
}

function chartOf(uses: readonly number[]): string {
  const most = Math.max(...uses);
  return uses.map((amount) => BARS[Math.ceil((amount / most) * BARS.length) - 1] ?? '·').join('');
}

function unusedLines({ days, skills }: Unused): string[] {
  if (skills.length === 0) return [];
  const lines = skills.map(({ name, frees }) => {
    const savings = frees.map(
      ({ host, amount, unit }) => `${amount} ${unit} in ${labelHosts([host])[0]?.label}`,
    );
    return `  ${printable(name)}${savings.length > 0 ? `: retiring it frees ${savings.join(', ')}` : ''}`;
  });
  const period = days < 30 ? `the ${counted(days, 'day')} that the logs go back` : `the last ${days} days`;
  return [paint('bold', `Unused in ${period}`), ...lines];
}

function versionRow({
  name,
  version,
  calls,
  successRate,
  latencyMs,
  errors,
}: VersionUsage): (string | number)[] {
  const times = [latencyMs?.median, latencyMs?.p95].map((ms) =>
    ms === undefined ? '-' : `${Math.round(ms)} ms`,
  );
  const codes = Object.entries(errors).map(([code, failed]) => `${code} (${failed})`);
  return [name, version ?? '-', calls, percent(successRate), ...times, codes.join(', ')];
}

function changeLine({ name, version, change }: VersionUsage): string[] {
  if (!change) return [];
  const verdict = (isReal: boolean): string => (isReal ? 'has changed' : 'shows no clear change');
  return [
    printable(
      `${name} ${version ?? '-'} against ${change.from ?? '-'}: the success rate ${verdict(change.successRate)}; latency ${verdict(change.latency)}.`,
    ),
  ];
}

function missLine({ query, skill, evidence }: Miss): string {
  const why =
    evidence === 'typed'
      ? 'the user called it by name right after'
      : 'the request fits it well, but no skill was loaded';
  return `${printable(skill)}: ${quoted(query)} ${paint('dim', `(${why})`)}`;
}

function unservedLine({ count, queries }: UnservedGroup): string {
  return `${count} times: ${queries.slice(0, MAX_QUERIES_OF_GROUP).map(quoted).join('\n    ')}`;
}

function agreementLines({ agreement, modelAgreement: asked }: Report): string[] {
  const figures = (engine: string, { withSkill, withoutSkill }: Agreement): string[] =>
    withSkill.requests + withoutSkill.requests > 0
      ? [
          `${engine}: ${withSkill.agreed} of ${withSkill.requests} where the agent chose a skill, ${withoutSkill.agreed} of ${withoutSkill.requests} where it chose none.`,
        ]
      : [];
  const { failures = [] } = asked ?? {};
  return [
    ...figures('The offline estimate', agreement),
    ...(asked ? figures(asked.model, asked) : []),
    ...(failures.length > 0 ? [`${counted(failures.length, 'request')} got no answer: ${failures[0]}`] : []),
  ].map(printable);
}

function replayLines({ replay }: Report): string[] {
  if (!replay) return [];
  const { against, requests, moves } = replay;
  const title = `${moves.length} of ${counted(requests, 'different request')} moved since ${against} (offline estimate)`;
  const lines = moves.map(({ query, from, to, effect }) => {
    const move = printable(`${from ?? 'no skill'} → ${to ?? 'no skill'}`);
    return `${move}: ${quoted(query)}${effect === 'unknown' ? '' : ` ${paint('dim', `(${effect})`)}`}`;
  });
  return lines.length > 0 ? section(title, lines) : [printable(`${title}.`)];
}

function quoted(query: string): string {
  return printable(`"${shorten(query, MAX_QUERY_LENGTH)}"`);
}

function coverageLines(read: Coverage): string[] {
  const { files, lines, unreadableLines, unknownRecords, otherProjects, unreadableFiles } = read;
  return [
    files > 0 && `Read ${counted(lines, 'line')} in ${counted(files, 'log')}.`,
    otherProjects > 0 &&
      `Left out ${counted(otherProjects, 'log')} of other projects. Add --all to count them.`,
    unreadableLines + unknownRecords > 0 &&
      `Skipped ${counted(unreadableLines, 'line')} that could not be read and ${counted(unknownRecords, 'unknown record')}, so the counts may be low.`,
    ...unreadableFiles.map(({ file, reason }) =>
      printable(`${file} could not be read and is left out: ${reason}`),
    ),
  ].flatMap((line) => line || []);
}
