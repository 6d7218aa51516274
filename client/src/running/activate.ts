import * as vscode from 'vscode';
import {
  addRunCase,
  callSkill,
  readRunForm,
  registryChanged,
  skillsEdited,
  type RunForm,
  type TypedInput,
} from '../../../server/src/lsp/protocol';
import { addTests } from '../apply-edit';
import { chooseSkill, type SkillArgument } from '../choose-skill';
import { noticeOf } from '../errors';
import { registerCommand, type Feature, type Services } from '../feature';
import { LatestTask } from '../latest-task';
import { saveScripts } from '../testing/save-scripts';
import { onRestore, Panel } from '../webview/panel';
import type { FromPage, PageState } from './messages';

export const activateRunning: Feature = (services) => {
  const open = new Map<string, RunPanel>();
  const show = async (uri: string, restored?: vscode.WebviewPanel): Promise<void> => {
    const form = await services.server.request(readRunForm, { uri });
    if (open.has(uri)) return restored ? void restored.dispose() : open.get(uri)?.panel.reveal();
    const opened = new RunPanel(services, uri, form, restored);
    open.set(uri, opened);
    opened.panel.onDidDispose(() => open.delete(uri));
  };
  registerCommand(services, 'skilldesk.runSkill', async (argument: SkillArgument) =>
    show((await chooseSkill(services, argument)).uri),
  );
  // The tab closes if its skill is gone.
  onRestore<string>(services.context, 'running', (restored, uri = '') =>
    show(uri, restored).catch(() => void restored.dispose()),
  );
};

/** The form and the last result of one skill. */
class RunPanel {
  readonly panel: Panel<PageState, FromPage>;
  private state: PageState = {};
  private readonly call = new LatestTask((error) => this.show({ isRunning: false, notice: noticeOf(error) }));
  // A skill that is half typed or gone keeps its last form, and a run says what is wrong.
  private readonly formUpdate = new LatestTask(() => {});

  constructor(
    private readonly services: Services,
    private readonly uri: string,
    form: RunForm,
    restored?: vscode.WebviewPanel,
  ) {
    const title = vscode.l10n.t('Run {0}', form.name);
    this.panel = new Panel(services.context, 'running', title, (message) => this.receive(message), restored);
    this.panel.keep(uri);
    const listeners = [skillsEdited, registryChanged].map((event) =>
      services.server.listen(event, () => this.followEdit()),
    );
    this.panel.own(this.call, this.formUpdate, ...listeners);
    this.show({ form });
  }

  private async receive(message: FromPage): Promise<void> {
    if (message === 'save')
      return this.save().catch((error: unknown) => this.show({ notice: noticeOf(error) }));
    if (message !== 'cancel') return this.run(message.run);
    this.call.cancel();
    this.show({ isRunning: false });
  }

  private run(typed: TypedInput): Promise<void> {
    return this.call.run(async (token) => {
      this.show({ isRunning: true, result: undefined, notice: undefined });
      await saveScripts();
      const result = await this.services.server.request(callSkill, { uri: this.uri, typed }, token);
      if (!token.isCancellationRequested) this.show({ isRunning: false, result });
    });
  }

  private async save(): Promise<void> {
    const { server } = this.services;
    const testCase = this.state.result?.testCase;
    if (!testCase) return;
    this.show({
      notice: await addTests(server, () => server.request(addRunCase, { uri: this.uri, testCase })),
    });
  }

  private followEdit(): Promise<void> {
    return this.formUpdate.run(async (token) => {
      const form = await this.services.server.request(readRunForm, { uri: this.uri }, token);
      if (!token.isCancellationRequested) this.show({ form });
    });
  }

  private show(change: PageState): void {
    this.state = { ...this.state, ...change };
    this.panel.post(this.state);
  }
}
