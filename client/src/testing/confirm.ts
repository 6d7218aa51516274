import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import { planModelRun, type RunPlan, type RunRequest } from '../../../server/src/lsp/protocol';
import { requireModel } from '../models/chosen';
import { confirm } from '../prompts';
import type { Server } from '../server';

/** Says what a model run will cost before it costs anything.  */
export async function confirmModelRun(server: Server, keys: readonly string[]): Promise<RunRequest['mode']> {
  await requireModel();
  const { model, requests, usesCache, agentRuns = [] } = await server.request(planModelRun, { keys });
  if (requests === 0 && agentRuns.length === 0) return 'model';
  const asked =
    requests === 1
      ? vscode.l10n.t('This run makes 1 request to {0}.', model)
      : vscode.l10n.t('This run makes about {0} requests to {1}.', requests, model);
  const [question = '', ...more] = [
    ...describeAgentRuns({ agentRuns }),
    ...(requests > 0 ? [asked] : []),
    ...(requests > 0 && usesCache
      ? [vscode.l10n.t('A request that was made before is answered from the cache, at no cost.')]
      : []),
  ];
  const choices: (vscode.MessageItem & Pick<RunRequest, 'mode'>)[] = [
    { title: vscode.l10n.t('Run'), mode: 'model' },
    ...(usesCache ? [{ title: vscode.l10n.t('Run Without the Cache'), mode: 'fresh' as const }] : []),
  ];
  return (await confirm(question, more.join('\n'), ...choices)).mode;
}

export function describeAgentRuns({ agentRuns = [] }: Pick<RunPlan, 'agentRuns'>): string[] {
  return agentRuns.map(({ agent, runs }) =>
    vscode.l10n.t('This starts {0} {1} to run evals, on your account.', agent, plural.times(runs)),
  );
}
