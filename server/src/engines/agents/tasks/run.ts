import * as l10n from '@vscode/l10n';
import { UserError } from '../../../base/faults';
import type { Json } from '../../../formats/node';
import { HOSTS } from '../../../hosts/profiles';
import type { Usage } from '../../models/chat';
import { writeFiles } from '../copy';
import { DRIVERS } from '../ids';
import { errorWith, runAgent } from '../launch';
import type { Confinement, ToolUse } from './driver';
import { TASK_DRIVERS, type TaskAgent, type TaskLimits } from './ids';

export type TaskStep = ToolUse | { readonly text: string };

interface AgentTask extends TaskAgent, TaskLimits, Confinement {
  readonly prompt: string;
  readonly signal?: AbortSignal;
}

export function isToolUse(step: TaskStep): step is ToolUse {
  return 'tool' in step;
}

/** Lets the agent work to its end. `steps` grows as it goes, so an error keeps what came before. */
export async function runTask(task: AgentTask, steps: TaskStep[]): Promise<{ usage?: Usage }> {
  const { agent, model, project, scratch, timeoutSeconds, maxTurns, signal } = task;
  const { label } = HOSTS[agent];
  const driver = await TASK_DRIVERS[agent]();
  const { files = {}, env, ...invocation } = await driver.invocation(task);
  await writeFiles(project, files);

  const positions = new Map<string, number>();
  const onLine = (line: Json): void => {
    for (const { id, ...report } of driver.toolsIn(line)) {
      const position = positions.get(id) ?? steps.length;
      positions.set(id, position);
      steps[position] = { tool: '', input: '', ...steps[position], ...report };
    }
    if (positions.size <= maxTurns) return;
    throw new UserError(
      l10n.t(
        '{0} was stopped after {1} tool calls, so nothing was graded. Raise the limit on turns.',
        label,
        maxTurns,
      ),
    );
  };
  const timeoutError = (detail: string): Error =>
    errorWith(
      l10n.t(
        '{0} did not finish within {1} seconds, so nothing was graded. Raise the time limit.',
        label,
        timeoutSeconds,
      ),
      detail,
    );
  let stderr = '';
  const onEnd = (text: string): void => void (stderr = text);
  const launch = { ...invocation, agent, model, timeoutSeconds, signal, onLine, onEnd, timeoutError };
  const ending = await runAgent(
    { ...launch, env: { ...env, TMPDIR: scratch }, input: task.prompt },
    project,
    (event) => {
      if (event.kind === 'text') addText(steps, event.text, driver.streamsText ? '' : '\n\n');
      if (event.kind === 'failed')
        throw new UserError(l10n.t('{0} gave no answer: {1}', label, event.message));
      return event.kind === 'finished' ? { usage: event.usage } : undefined;
    },
  );
  if (steps.every((step) => !isToolUse(step) && step.text.trim() === ''))
    throw new UserError(
      l10n.t('{0} ended without an answer. Check that it is signed in and works in a terminal.', label),
    );
  // Otherwise the skill would be blamed for a sandbox that starts nothing.
  const refusal = !steps.some(isToolUse) && (await DRIVERS[agent]()).refusalIn?.(stderr);
  if (!refusal) return ending;
  throw errorWith(
    l10n.t(
      '{0} could not start a command, so nothing was graded. Check that its sandbox works in a terminal.',
      label,
    ),
    refusal,
  );
}

function addText(steps: TaskStep[], text: string, separator: string): void {
  const last = steps.at(-1);
  if (!last || isToolUse(last)) steps.push({ text });
  else steps[steps.length - 1] = { text: last.text + separator + text };
}
