import { isDeepStrictEqual } from 'node:util';
import { modelAgreement } from '../../api/usage/agreement';
import { DAY_MS, readLogs } from '../../api/usage/read';
import { testsFromUse } from '../../api/usage/save';
import { usageView } from '../../api/usage/view';
import { logPlaces } from '../../base/log-places';
import { pathOf } from '../convert';
import { chosenEngines, testSettingsOf } from '../engines';
import * as messages from '../protocol';
import type { Session } from '../session';

export function registerUsage(session: Session): void {
  const { project, usage: state } = session;
  let all = false;

  session.answer(messages.readUsage, async (choice) => {
    const now = new Date();
    const since = choice.days ? new Date(now.getTime() - choice.days * DAY_MS) : undefined;
    const files = choice.logUris?.map((uri) => pathOf(uri));
    state.logs = await readLogs(project, { ...logPlaces(), all: choice.all, logs: files, since, now });
    all = choice.all;
    state.wasRead.fire();
  });

  session.answer(messages.showUsage, async () => {
    if (!state.logs) return null;
    const view = await usageView(project, state.logs, { all, host: testSettingsOf(session).host });
    const before = state.uses;
    state.uses = new Map(view.hasData ? view.skills.map((skill) => [skill.name, skill]) : []);
    if (!isDeepStrictEqual(before, state.uses)) session.notify(messages.usesChanged, null);
    return view;
  });

  session.answer(messages.askModelAboutUsage, async (_, signal) => {
    const engines = await chosenEngines(session, true);
    return modelAgreement(project, state.requireLogs(), {
      engines,
      host: testSettingsOf(session).host,
      signal,
    });
  });

  session.answer(messages.saveUsageTests, (ticked) => {
    const { changes, warnings } = testsFromUse(project, ticked);
    return { ...session.checkedEditOf(changes), warnings };
  });
}
