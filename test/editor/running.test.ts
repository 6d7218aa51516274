import { eventually, openFile, palette, readFile, screenshot, useFiles, webview } from './ui';

const SKILL = `---
name: quote-price
description: Quotes a price. Use when the user asks what an order costs.
fallback: list-price
parameters:
  - { name: item, type: string, required: true, description: What is ordered }
  - { name: count, type: integer, default: 1, description: How many }
  - { name: currency, type: string, enum: [EUR, NOK], default: EUR, description: What to pay in }
---
`;

describe('Run Skill', () => {
  it('runs from a form, shows each step, and saves the result as a test', async () => {
    await useFiles({
      'skills/quote-price/SKILL.md': SKILL,
      'skills/quote-price/main.sh': `case "$1" in *NOK*) echo 'No rate for NOK' >&2; exit 1;; esac; echo "$1"`,
      'skills/list-price/SKILL.md':
        '---\nname: list-price\ndescription: Reads the price list. Use when offline.\n---\n',
      'skills/list-price/main.sh': `echo '{"price": 12}'`,
    });
    await openFile('skills/quote-price/SKILL.md', 'Use when');
    await palette('Skilldesk: Run Skill');
    const panel = await webview('.running');
    const run = () => panel.getByRole('button', { name: 'Run', exact: true }).click();
    await run();
    await panel.getByText('"item" is required but missing').waitFor();

    await panel.getByLabel('item', { exact: true }).fill('<b>tea</b>');
    await panel.getByLabel('count', { exact: true }).fill('3');
    await run();
    await panel.getByText('"item": "<b>tea</b>"').waitFor();
    await panel.getByRole('button', { name: 'Save as test' }).click();
    await panel.getByText('Added to').waitFor();
    await eventually(() =>
      /input:\n.*\n +count: 3\n +output:/.test(readFile('skills/quote-price/tests/skilltest.yaml')),
    );
    await screenshot('run-skill');

    await panel.getByLabel('currency', { exact: true }).selectOption('NOK');
    await run();
    await panel.getByText('quote-price, fallback list-price').waitFor();
    await panel.locator('b.warning', { hasText: 'Succeeded' }).waitFor();
    await screenshot('run-skill-fallback');
  });
});
