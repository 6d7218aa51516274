import { eventually, page } from './ui';

/** Picks an action from the quick fix menu at the cursor. `meanwhile` runs while the menu is open. */
export async function quickFix(title: string | RegExp, meanwhile?: () => PromiseLike<unknown>) {
  const action = page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+.');
    await action.waitFor({ timeout: 5000 });
    return true;
  });
  await meanwhile?.();
  // The menu ignores clicks until the pointer has moved over it.
  await action.hover({ force: true });
  await action.click();
}
