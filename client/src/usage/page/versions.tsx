import * as l10n from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { percent } from '../../../../server/src/base/labels';
import type { VersionUsage } from '../../../../server/src/lsp/protocol';
import { Section, SkillLink, useShortList } from './parts';

export function Versions({ versions }: { versions: readonly VersionUsage[] }): JSX.Element | null {
  const [names, more] = useShortList([...new Set(versions.map(({ name }) => name))]);
  if (names.length === 0) return null;
  return (
    <Section title={l10n.t('Calls by version')}>
      {names.map((name) => (
        <SideBySide key={name} name={name} versions={versions.filter((one) => one.name === name)} />
      ))}
      {more}
    </Section>
  );
}

function SideBySide({ name, versions }: { name: string; versions: readonly VersionUsage[] }): JSX.Element {
  const row = (
    label: string,
    cell: (version: VersionUsage, before?: VersionUsage) => ComponentChildren,
  ): JSX.Element => (
    <tr>
      <th scope="row">{label}</th>
      {versions.map((one, position) => (
        <td key={one.version}>{cell(one, versions[position - 1])}</td>
      ))}
    </tr>
  );
  return (
    <table class="versions">
      <tr>
        <th>
          <SkillLink name={name} />
        </th>
        {versions.map(({ version }) => (
          <th key={version}>{version ?? l10n.t('no version')}</th>
        ))}
      </tr>
      {row(l10n.t('Calls'), ({ calls }) => calls)}
      {row(l10n.t('Success'), ({ successRate, change }, before) => [
        percent(successRate),
        verdictOf(change?.successRate, successRate > (before?.successRate ?? 1)),
      ])}
      {row(
        l10n.t('Latency (median, p95)'),
        ({ latencyMs, change }, before) =>
          latencyMs && [
            `${Math.round(latencyMs.median)} ms, ${Math.round(latencyMs.p95)} ms`,
            verdictOf(change?.latency, latencyMs.median < (before?.latencyMs?.median ?? 0)),
          ],
      )}
      {row(l10n.t('Errors'), ({ errors }) =>
        Object.entries(errors)
          .map(([code, count]) => `${code} (${count})`)
          .join(', '),
      )}
    </table>
  );
}

/** Against the version to the left. */
function verdictOf(differs: boolean | undefined, isBetter: boolean): JSX.Element | null {
  if (differs === undefined) return null;
  return differs ? (
    <div class={isBetter ? 'good' : 'warning'}>{l10n.t('the difference is unlikely to be chance')}</div>
  ) : (
    <div class="muted">{l10n.t('could be chance')}</div>
  );
}
