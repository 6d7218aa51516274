import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import {
  compareVersions,
  comparisonProgressed,
  planComparison,
  type ComparedCase,
  type Comparison,
  type ComparisonRequest,
} from '../../../server/src/lsp/protocol';
import type { Services } from '../feature';
import { requireModel } from '../models/chosen';
import { showLine } from '../open';
import { confirm, withProgress } from '../prompts';
import { describeAgentRuns } from '../testing/confirm';
import { saveScripts } from '../testing/save-scripts';
import { Panel } from '../webview/panel';

/** Runs both versions, and shows what changed. */
export async function compare(services: Services, request: ComparisonRequest): Promise<void> {
  const { server, context } = services;
  if (request.withModel) await confirmCost(services, request);
  await saveScripts();
  const comparison = await withProgress(vscode.l10n.t('Comparing'), (token, progress) => {
    const listener = server.listen(comparisonProgressed, ({ done, total }) =>
      progress.report({ message: `${Math.min(done, total)}/${total}` }),
    );
    return server.request(compareVersions, request, token).finally(() => void listener.dispose());
  });
  showComparison(context, comparison);
}

export function showComparison(
  context: vscode.ExtensionContext,
  comparison: Comparison,
  restored?: vscode.WebviewPanel,
): void {
  const title = vscode.l10n.t('Compared with {0}', comparison.baseline);
  const open = ({ file, line }: ComparedCase): unknown => showLine(file, line - 1);
  const panel = new Panel<Comparison, ComparedCase>(context, 'history', title, open, restored);
  panel.post(comparison);
  panel.keep(comparison);
}

async function confirmCost({ server }: Services, request: ComparisonRequest): Promise<void> {
  await requireModel();
  const plan = await server.request(planComparison, request);
  const question = vscode.l10n.t(
    'This comparison makes up to {0} to {1}.',
    plural.requests(plan.requests),
    plan.model,
  );
  await confirm(question, describeAgentRuns(plan).join('\n'), { title: vscode.l10n.t('Run') });
}
