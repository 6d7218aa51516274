import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { plural } from '../../base/labels';
import { sumOf } from '../../base/statistics';
import type { CaseResult } from '../result';
import { confusionOf, type Axis, type Confusion, type ConfusionPair } from './confusion';
import { Mark, Place, Popup } from './parts';

const HEAT_STEPS = [0.1, 0.3, 0.6];

export function Matrix({ results }: { results: readonly CaseResult[] }): VNode | null {
  const confusion = confusionOf(results);
  const { rows, mistakes, hiddenSkills } = confusion;
  if (rows.length === 0 && hiddenSkills === 0) return null;
  return (
    <section>
      <h2>{l10n.t('Confusion matrix')}</h2>
      <p class="muted">
        {mistakes.length === 0 && `${l10n.t('No request went to the wrong place.')} `}
        {rows.length > 0 &&
          l10n.t('Rows are what was expected, columns what was chosen. Select a number to see its queries.')}
        {rows.length > 0 &&
          hiddenSkills > 0 &&
          ` ${l10n.t('Only the skills with the most mistakes are shown, which leaves out {0}.', plural.skills(hiddenSkills))}`}
      </p>
      {rows.length > 0 && <Grid confusion={confusion} />}
      {hiddenSkills > 0 && mistakes.length > 0 && (
        <details>
          <summary>{l10n.t('Every mistake, by pair ({0})', mistakes.length)}</summary>
          {mistakes.map((pair) => (
            <details class="nested">
              <summary>
                <span class="count">{pair.results.length}</span> {titleOf(pair.expected, pair.chosen)}
              </summary>
              <Queries pairs={[pair]} />
            </details>
          ))}
        </details>
      )}
    </section>
  );
}

function Grid({ confusion: { rows, columns } }: { confusion: Confusion }): VNode {
  return (
    <div class="scroll">
      <table class="matrix">
        <tr>
          <td />
          {columns.map((column) => (
            <th scope="col" title={columnLabel(column)}>
              <span>{columnLabel(column)}</span>
            </th>
          ))}
        </tr>
        {rows.map(({ expected, cells }, row) => (
          <tr>
            <th scope="row" title={rowLabel(expected)}>
              {rowLabel(expected)}
            </th>
            {cells.map((pairs, column) => (
              <Cell
                id={`cell-${row}-${column}`}
                title={titleOf(expected, columns[column])}
                pairs={pairs}
                rowSize={sizeOf(cells.flat())}
              />
            ))}
          </tr>
        ))}
      </table>
    </div>
  );
}

interface CellProps {
  id: string;
  title: string;
  pairs: readonly ConfusionPair[];
  rowSize: number;
}

function Cell({ id, title, pairs, rowSize }: CellProps): VNode {
  const size = sizeOf(pairs);
  if (size === 0) return <td />;
  const heat = HEAT_STEPS.filter((step) => size / rowSize >= step).length;
  return (
    <td>
      <button
        class={`cell ${pairs[0]?.isRight ? 'right' : 'wrong'} heat-${heat}`}
        popovertarget={id}
        title={title}
      >
        {size}
      </button>
      <Popup id={id} title={title}>
        <Queries pairs={pairs} />
      </Popup>
    </td>
  );
}

function Queries({ pairs }: { pairs: readonly ConfusionPair[] }): VNode {
  return (
    <ul class="queries">
      {pairs
        .flatMap((pair) => pair.results)
        .map(({ case: { query, file, line }, status, rival }) => (
          <li>
            <Mark status={status} /> {query}
            <div class="muted">
              <Place file={file} line={line} />
              {rival && ' → '}
              {rival && <Place file={rival.file} line={rival.line} label={rival.name} />}
            </div>
          </li>
        ))}
    </ul>
  );
}

function sizeOf(pairs: readonly ConfusionPair[]): number {
  return sumOf(pairs, ({ results }) => results.length);
}

function titleOf(expected: Axis, chosen: Axis): string {
  return l10n.t('Expected {0}, got {1}', rowLabel(expected), columnLabel(chosen));
}

function rowLabel(axis: Axis): string {
  return axis === undefined ? l10n.t('(anything else)') : columnLabel(axis);
}

function columnLabel(axis: Axis): string {
  return axis === undefined ? l10n.t('(other skills)') : (axis ?? l10n.t('(no skill)'));
}
