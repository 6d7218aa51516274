import { expect, it, vi } from 'vitest';
import { askAgent } from '../../../server/src/engines/agents/ask';
import { enginesFrom } from '../../../server/src/cli/model-options';
import { registryOf, skillFile } from '../../support/skills';

vi.mock('../../../server/src/engines/agents/ask');

const registry = registryOf({ 'brew-tea/SKILL.md': skillFile('brew-tea', 'Brews green tea.') });
const [skill] = registry.skills;

it.each([
  [
    { skill, name: 'brew-tea' },
    { kind: 'skill', name: 'brew-tea', file: skill.file },
  ],
  [
    { skill: undefined, name: 'built-in' },
    { kind: 'unknown', name: 'built-in' },
  ],
  [{ skill: undefined, name: undefined }, { kind: 'none' }],
])("takes a real agent's answer for the decision, on the agent's own host", async (outcome, decision) => {
  vi.mocked(askAgent).mockResolvedValue({ ...outcome, prompt: 'Tea', transcript: 'Done', milliseconds: 40 });
  const { router } = await enginesFrom({
    provider: 'codex',
    model: 'small',
    modelTimeout: 5,
    toolCalls: true,
  });
  expect(await router.route(registry, { query: 'Tea', host: 'spec' })).toMatchObject({
    engine: 'agent',
    host: 'codex',
    decision,
    candidates: [{ name: 'brew-tea' }],
    trace: [{ reply: { text: 'Done' } }],
  });
  expect(askAgent).toHaveBeenLastCalledWith(
    expect.objectContaining({ agent: 'codex', model: 'small', timeoutSeconds: 5 }),
  );
});
