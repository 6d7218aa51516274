import path from 'node:path';
import { eventually, page, pane, pick, project } from './ui';

/** A row of the Tests view by its exact label, and optionally its state. */
export const testRow = (label: string, state = '') =>
  pane('Tests').locator(`.monaco-list-row[aria-label^="${label}, ${state}"]`);

export async function expand(label: string) {
  await eventually(async () => {
    if ((await testRow(label).getAttribute('aria-expanded')) === 'true') return true;
    await testRow(label).locator('.monaco-tl-twistie').click();
    return (await testRow(label).getAttribute('aria-expanded')) === 'true';
  });
}

export async function clickRowAction(label: string, action: string) {
  const button = testRow(label).getByRole('button', { name: action, exact: true, includeHidden: true });
  // The row can move from under the pointer, which hides its buttons.
  await eventually(async () => {
    await testRow(label).hover();
    await button.click({ trial: true, timeout: 2000 });
    return true;
  });
  // Not retried, since a click that has timed out may still have started a run.
  await button.dispatchEvent('click');
  void answerIfAsked(label, (latestClick = {}));
}

let latestClick: object | undefined;
afterEach(() => void (latestClick = undefined));

/** The editor loses a click on a row that is being redrawn. Skilldesk then asks for the row, and a user picks it. */
async function answerIfAsked(label: string, click: object) {
  const question = page.getByPlaceholder('Choose the skill or case to run');
  const isAsked = await question.waitFor().then(
    () => true,
    () => false,
  );
  if (!isAsked || click !== latestClick) return;
  await question.fill(label);
  await pick(label);
}

export async function clickViewAction(action: string) {
  const header = pane('Tests').locator('.pane-header');
  await header.hover();
  await header.getByRole('button', { name: action, exact: true }).click();
}

export const summary = (text: string | RegExp) => pane('Tests').locator('.message', { hasText: text });

/** Answers the question before a model run, and gives its text. */
export async function confirmRun(button = 'Run') {
  const dialog = page.locator('.monaco-dialog-box');
  const question = await dialog.innerText();
  await dialog.getByRole('button', { name: button, exact: true }).click();
  return question;
}

/** Rows that do not fit are not drawn, so the Tests view may need the whole side bar. */
export async function foldSkillsView(isFolded: boolean) {
  const header = pane('Skills').locator('.pane-header');
  if ((await header.getAttribute('aria-expanded')) === String(isFolded))
    await header.locator('.title').click();
}

/** Answers the editor's own file dialog. */
export async function confirmPath(file: string) {
  const input = page.locator('.quick-input-box input');
  // As it lists the folder, the dialog replaces whatever was typed.
  await page.locator('.quick-input-list').getByText('..', { exact: true }).waitFor();
  await input.fill(path.join(project, file));
  await input.press('Enter');
}
