import * as l10n from '@vscode/l10n';
import { diffArrays } from 'diff';
import type { JSX } from 'preact';
import { plural } from '../../../../server/src/base/labels';
import type { Improvement, Rewrite } from '../../../../server/src/lsp/protocol';
import { Warnings } from '../../webview/controls';
import { ScoreCells, ScoreHeadings } from './rounds';

type Proposed = Extract<Improvement, { kind: 'better' }>;

export function Proposal({ proposal }: { proposal: Proposed }): JSX.Element {
  const { rewrites, before, after, round, isNoise } = proposal;
  return (
    <>
      {rewrites.map((rewrite) => (
        <Difference rewrite={rewrite} />
      ))}
      <table id="figures">
        <ScoreHeadings />
        <tr>
          <th>{l10n.t('Before')}</th>
          <ScoreCells score={before} />
        </tr>
        <tr>
          <th>{l10n.t('After (round {0})', round)}</th>
          <ScoreCells score={after} />
        </tr>
      </table>
      {before.heldOut.passed === after.heldOut.passed && (
        <p class="warning">{l10n.t('The held-out cases do no better and no worse with it.')}</p>
      )}
      {isNoise && (
        <p class="warning">
          {l10n.t('The held-out gain is within run-to-run noise. More cases or runs would tell.')}
        </p>
      )}
      <p class="muted">{describeRivals(proposal)}</p>
      <Warnings texts={proposal.unmeasured} />
    </>
  );
}

function describeRivals({ rivalCases, uncheckedRivalCases }: Proposed): string {
  if (uncheckedRivalCases > 0)
    return l10n.t(
      "Only {0} of the other skills' {1} routing cases could be checked.",
      rivalCases,
      rivalCases + uncheckedRivalCases,
    );
  return rivalCases > 0
    ? l10n.t('Checked the routing of {0} of other skills, and nothing regressed.', plural.cases(rivalCases))
    : l10n.t('No other skill has routing cases, so harm to them could not be checked.');
}

/** Both texts whole, as a rewrite that keeps few words is unreadable when they are interleaved. */
function Difference({ rewrite: { name, before, after } }: { rewrite: Rewrite }): JSX.Element {
  const parts = diffArrays(wordsOf(before), wordsOf(after)).map((part) => ({
    ...part,
    text: part.value.join(''),
  }));
  return (
    <section>
      <h2>{name}</h2>
      <p class="version removed" aria-label={l10n.t('Before')}>
        {parts.map(({ added, removed, text }) => !added && (removed ? <del>{text}</del> : text))}
      </p>
      <p class="version added" aria-label={l10n.t('After')}>
        {parts.map(({ added, removed, text }) => !removed && (added ? <ins>{text}</ins> : text))}
      </p>
    </section>
  );
}

/** Each with the spaces after it. Chinese has none, so there each character is a word. */
function wordsOf(text: string): string[] {
  return text.match(/(?:\p{Script=Han}|[^\s\p{P}\p{Script=Han}]+|\S)\s*/gu) ?? [];
}
