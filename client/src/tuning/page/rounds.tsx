import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import type { Round, Score } from '../../../../server/src/lsp/protocol';

export function Rounds({ rounds }: { rounds: readonly Round[] }): JSX.Element | null {
  if (rounds.length === 0) return null;
  return (
    <section>
      <h2>{l10n.t('Rounds')}</h2>
      <table id="rounds">
        <ScoreHeadings />
        {rounds.map(({ number, descriptions, score, rejection }) => (
          <tr>
            <td colSpan={score ? 1 : 4}>
              <details>
                <summary>{number === 0 ? l10n.t('Before') : l10n.t('Round {0}', number)}</summary>
                {descriptions.map((description) => (
                  <p>{description}</p>
                ))}
              </details>
              {rejection && <span class="warning">{l10n.t('Rejected: {0}', rejection)}</span>}
            </td>
            {score && <ScoreCells score={score} />}
          </tr>
        ))}
      </table>
    </section>
  );
}

export function ScoreHeadings(): JSX.Element {
  return (
    <tr>
      <td />
      <th class="figure">{l10n.t('Held out')}</th>
      <th class="figure">{l10n.t('Training')}</th>
      <th class="figure">{l10n.t('Overlaps')}</th>
    </tr>
  );
}

export function ScoreCells({ score: { heldOut, training, overlaps } }: { score: Score }): JSX.Element {
  return (
    <>
      <td>{`${heldOut.passed}/${heldOut.total}`}</td>
      <td>{`${training.passed}/${training.total}`}</td>
      <td>{overlaps}</td>
    </>
  );
}
