import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { nameOf } from '../../base/paths';
import type { AgentSummary } from '../evals/agent/summary';
import type { Grade, ProducedFile, Trial } from '../result';
import { statusOfGrade } from '../trace-text';
import { agentTable, describeTrial, titleOfTrial } from './agent-table';
import { ReportContext, Block, Mark } from './parts';

export function AgentTable({ summaries }: { summaries: readonly AgentSummary[] | undefined }): VNode | null {
  if (!summaries) return null;
  const [headings = [], ...rows] = agentTable(summaries);
  return (
    <section>
      <h2>{l10n.t('Evals in real agents')}</h2>
      <div class="scroll">
        <table class="skills">
          <tr>
            {headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
          {rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </table>
      </div>
    </section>
  );
}

export function GradeLine({ grade }: { grade: Grade }): VNode {
  return (
    <div class="grade">
      <Mark status={statusOfGrade(grade)} /> {grade.text}
      <div class="message">{grade.evidence}</div>
    </div>
  );
}

export function TrialDetails({ trial }: { trial: Trial }): VNode {
  const { status, message, grades, transcript, files = [] } = trial;
  return (
    <details>
      <summary>
        <Mark status={status} /> {titleOfTrial(trial)} <span class="muted">{describeTrial(trial)}</span>
      </summary>
      <div class="trace">
        {status === 'errored' && <p class="errored">{message}</p>}
        {grades.map((grade) => (
          <GradeLine grade={grade} />
        ))}
        <Block label={l10n.t('Transcript')} text={transcript} />
        {files.map((file) => (
          <FileDetails file={file} />
        ))}
      </div>
    </details>
  );
}

function FileDetails({ file: { path, bytes, text, base64 } }: { file: ProducedFile }): VNode {
  const { isInEditor } = useContext(ReportContext);
  return (
    <details>
      <summary>
        {path} <span class="muted">{l10n.t('{0} bytes', bytes)}</span>
      </summary>
      {text !== undefined ? (
        <pre>{text}</pre>
      ) : base64 === undefined ? (
        <p class="muted">{l10n.t('This file was too large to keep.')}</p>
      ) : isInEditor ? (
        <p class="muted">{l10n.t('This file is not text. Save the report as HTML to download it.')}</p>
      ) : (
        <a download={nameOf(path)} href={`data:application/octet-stream;base64,${base64}`}>
          {l10n.t('Download')}
        </a>
      )}
    </details>
  );
}
