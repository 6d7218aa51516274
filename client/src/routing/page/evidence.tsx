import * as l10n from '@vscode/l10n';
import { Fragment, type JSX } from 'preact';
import type { RouteView } from '../../../../server/src/lsp/protocol';
import { Action, SkillName } from './controls';

export function Ranking({ candidates }: Pick<RouteView, 'candidates'>): JSX.Element | null {
  if (candidates.length === 0) return null;
  return (
    <section>
      <h2>{l10n.t('Estimated ranking')}</h2>
      <ol id="ranking">
        {candidates.map((candidate) => (
          <Rival key={candidate.uri} {...candidate} />
        ))}
      </ol>
    </section>
  );
}

function Rival({
  name,
  uri,
  score,
  matchedWords,
  excludedWords,
}: RouteView['candidates'][number]): JSX.Element {
  return (
    <li>
      <SkillName skill={{ name, uri }} />
      <progress value={score} aria-label={l10n.t('Score of {0}', name)} />
      <span class="muted">{score.toFixed(2)}</span>
      <span class="words">
        {matchedWords.map((word) => (
          <mark key={word}>{word}</mark>
        ))}
        {excludedWords.map((word) => (
          <s key={word} title={l10n.t('The skill says that it is not for this.')}>
            {word}
          </s>
        ))}
      </span>
      <Action
        class="link"
        message={{ type: 'save', expected: uri }}
        title={l10n.t('Save as a test that expects {0}', name)}
      >
        {l10n.t('Expect')}
      </Action>
    </li>
  );
}

export function Removals({ removed }: Pick<RouteView, 'removed'>): JSX.Element | null {
  if (removed.length === 0) return null;
  const headings = {
    disabled: l10n.t('Disabled'),
    host: l10n.t('Not listed by the host'),
    needs: l10n.t('Missing a needed skill'),
    shortlist: l10n.t('Cut from the shortlist'),
    group: l10n.t('In another group'),
  };
  return (
    <section id="removed">
      <h2>{l10n.t('Left out')}</h2>
      {removed.map(({ stage, count, skills }) => (
        <details key={stage}>
          <summary>{`${headings[stage]} (${count})`}</summary>
          <ul>
            {skills.map((skill) => (
              <li key={skill.uri}>
                <SkillName skill={skill} /> <span class="muted">{skill.reason}</span>
              </li>
            ))}
            {count > skills.length && <li class="muted">{l10n.t('and {0} more', count - skills.length)}</li>}
          </ul>
        </details>
      ))}
    </section>
  );
}

export function Transcripts({ transcripts }: Pick<RouteView, 'transcripts'>): JSX.Element | null {
  if (transcripts.length === 0) return null;
  return (
    <details id="transcripts">
      <summary>{l10n.t('Prompt and reply')}</summary>
      {transcripts.map(({ prompt, reply }, position) => (
        <Fragment key={position}>
          <h2>{l10n.t('Prompt {0}', position + 1)}</h2>
          <pre tabIndex={0}>{prompt}</pre>
          <h2>{l10n.t('Reply {0}', position + 1)}</h2>
          <pre tabIndex={0}>{reply || l10n.t('There was no reply.')}</pre>
        </Fragment>
      ))}
    </details>
  );
}
