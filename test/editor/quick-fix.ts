import { eventually, page } from './ui';

/** Picks an action from the quick fix menu at the cursor. */
export async function quickFix(title: string | RegExp) {
  const action = page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+.');
    await action.waitFor({ timeout: 5000 });
    return true;
  });
  // The menu ignores clicks until the pointer has moved over it.
  await action.hover({ force: true });
  await action.click();
}
