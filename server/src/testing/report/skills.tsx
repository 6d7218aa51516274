import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { labelOfMetric, percent, plural } from '../../base/labels';
import type { SkillMetrics } from '../metrics';
import { describeTally, worstOf } from './figures';
import { Mark, Place } from './parts';
import type { Subject } from './subjects';

const ENOUGH_CASES = 20;
const MAX_OPEN_ROWS = 15;

/** The skills with the most routing mistakes come first. */
export function SkillTable({ skills }: { skills: readonly SkillMetrics[] }): VNode | null {
  if (skills.length === 0) return null;
  const mistakesOf = (skill: SkillMetrics): number => skill.falsePositives + skill.falseNegatives;
  const sorted = skills.toSorted((a, b) => mistakesOf(b) - mistakesOf(a));
  const rest = sorted.slice(MAX_OPEN_ROWS);
  return (
    <section>
      <h2>{l10n.t('Skills')}</h2>
      <Rows skills={sorted.slice(0, MAX_OPEN_ROWS)} />
      {rest.length > 0 && (
        <details>
          <summary>{l10n.t('The other skills ({0})', rest.length)}</summary>
          <Rows skills={rest} />
        </details>
      )}
    </section>
  );
}

function Rows({ skills }: { skills: readonly SkillMetrics[] }): VNode {
  return (
    <div class="scroll">
      <table class="skills">
        <tr>
          <th scope="col">{l10n.t('Skill')}</th>
          <th scope="col" title={l10n.t('When this skill was chosen, how often that was right.')}>
            {labelOfMetric('precision')}
          </th>
          <th scope="col" title={l10n.t('When this skill was the right one, how often it was chosen.')}>
            {labelOfMetric('recall')}
          </th>
          <th scope="col">{l10n.t('Cases')}</th>
        </tr>
        {skills.map((skill) => (
          <tr>
            <th scope="row">{skill.name}</th>
            <Share right={skill.truePositives} wrong={skill.falsePositives} />
            <Share right={skill.truePositives} wrong={skill.falseNegatives} />
            <td class="muted">
              <Mark status={worstOf(skill)} /> {describeTally(skill)}
            </td>
          </tr>
        ))}
      </table>
    </div>
  );
}

function Share({ right, wrong }: { right: number; wrong: number }): VNode {
  const total = right + wrong;
  if (total === 0) return <td class="muted">{l10n.t('not measured')}</td>;
  return (
    <td class="share">
      <progress max={total} value={right} aria-hidden="true" />{' '}
      <span class="count">{percent(right / total)}</span> <span class="muted">{`${right}/${total}`}</span>
    </td>
  );
}

export function Coverage({ subjects }: { subjects: readonly Subject[] }): VNode | null {
  const thin = subjects.filter(({ cases }) => cases < ENOUGH_CASES).sort((a, b) => a.cases - b.cases);
  if (thin.length === 0) return null;
  const untested = thin.filter(({ cases }) => cases === 0).length;
  return (
    <section>
      <h2>{l10n.t('Few or no tests')}</h2>
      <details open={thin.length <= MAX_OPEN_ROWS}>
        <summary>
          {l10n.t(
            'Figures need about {0} cases per skill to be reliable, so add more to {1}.',
            ENOUGH_CASES,
            plural.skills(thin.length),
          )}
          {untested > 0 && ` ${l10n.t('No tests were found for {0}.', plural.skills(untested))}`}
        </summary>
        <ul class="thin">
          {thin.map(({ name, file, cases }) => (
            <li>
              <span class={cases === 0 ? 'count errored' : 'count'}>{cases}</span>{' '}
              <Place file={file} label={name} />
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}
