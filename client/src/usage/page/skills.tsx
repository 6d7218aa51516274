import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { plural } from '../../../../server/src/base/labels';
import type { UsageView } from '../../../../server/src/lsp/protocol';
import { dateOf, Section, SkillLink, useShortList } from './parts';

const CHART_HEIGHT = 16;
const STEP_WIDTH = 4;

export function Skills({ view: { skills, timeline } }: { view: UsageView }): JSX.Element {
  const [shown, more] = useShortList(skills.toSorted((a, b) => b.chosen + b.typed - a.chosen - a.typed));
  const charts = new Map(timeline.skills.map(({ name, uses }) => [name, uses]));
  return (
    <Section title={l10n.t('Skills')}>
      <table>
        <tr>
          <th>{l10n.t('Skill')}</th>
          <th title={l10n.t('Chosen by the model')}>{l10n.t('Chosen')}</th>
          <th title={l10n.t('Typed by name')}>{l10n.t('Typed')}</th>
          <th>{l10n.t('Since {0}', dateOf(`${timeline.start}T00:00`))}</th>
          <th>{l10n.t('Last used')}</th>
        </tr>
        {shown.map(({ name, chosen, typed, lastUsed }) => (
          <tr key={name}>
            <td>
              <SkillLink name={name} />
            </td>
            <td>{chosen}</td>
            <td>{typed}</td>
            <td>
              <Chart uses={charts.get(name)} stepDays={timeline.stepDays} />
            </td>
            <td>{dateOf(lastUsed)}</td>
          </tr>
        ))}
      </table>
      {more}
    </Section>
  );
}

function Chart({ uses, stepDays }: { uses?: readonly number[]; stepDays: number }): JSX.Element | null {
  if (!uses) return null;
  const most = Math.max(...uses);
  return (
    <svg role="img" width={uses.length * STEP_WIDTH} height={CHART_HEIGHT}>
      <title>
        {l10n.t('Each bar covers {0}. The tallest stands for {1}.', plural.days(stepDays), plural.uses(most))}
      </title>
      {uses.map((amount, step) => {
        const height = 1 + Math.ceil((amount / most) * (CHART_HEIGHT - 1));
        const place = { x: step * STEP_WIDTH, y: CHART_HEIGHT - height, width: STEP_WIDTH - 1, height };
        return <rect key={step} class={amount > 0 ? 'used' : undefined} {...place} />;
      })}
    </svg>
  );
}

export function Unused({ view: { unused, hosts } }: { view: UsageView }): JSX.Element | null {
  const [shown, more] = useShortList(unused?.skills ?? []);
  if (!unused || shown.length === 0) return null;
  const title =
    unused.days < 30
      ? l10n.t('Unused in {0} of logs', plural.days(unused.days))
      : l10n.t('Unused for 30 days');
  return (
    <Section title={title}>
      <ul>
        {shown.map(({ name, frees }) => {
          const savings = frees.map(({ host, amount, unit }) => {
            const label = hosts.find(({ id }) => id === host)?.label ?? host;
            return unit === 'tokens'
              ? l10n.t('{0} tokens in {1}', amount, label)
              : l10n.t('{0} characters in {1}', amount, label);
          });
          return (
            <li key={name}>
              <SkillLink name={name} />{' '}
              {savings.length > 0 && (
                <span class="muted">{l10n.t('Removing it frees {0}', savings.join(', '))}</span>
              )}
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}
