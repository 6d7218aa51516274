import { skillFile } from './skills';

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

/** A project without a finding that has every kind of skill and of test file. */
export const DEPOT: Record<string, string> = {
  'skills/parcels/SKILL.md': skillFile(
    'parcels',
    'Track a parcel by its number. Use when asked where a delivery is.',
    'examples:\n  - query: Où est le colis 12?\n  - query: Will it snow?\n    use: false',
  ),
  'skills/parcels/tests/skilltest.yaml':
    'routing:\n  - query: Track the café parcel\n  - query: Tell a joke\n    expect: other\n',
  'skills/parcels/tests/queries.json': json([{ query: 'Has the café delivery left?', should_trigger: true }]),
  'skills/parcels/tests/test_numbers.py': 'def test_café():\n    assert True\n',
  'skills/parcels/evals/evals.json': json({
    skill_name: 'parcels',
    evals: [{ prompt: 'Find the café parcel', expectations: ['Names the depot'] }],
  }),
  'skills/parcels/evals/late/prompt.md': 'The café parcel is late\n',
  'skills/parcels/evals/late/graders/fires.md': '---\ntype: tool_used\ntool: Skill\n---\nVoilà\n',
  'skills/parcels/evals/lost/case.yaml':
    'execution:\n  prompt: The café parcel is lost\ngraders:\n  - type: tool_used\n    tool: Skill\n',
  'skills/weigh_box/manifest.json': json({
    id: 'weigh_box',
    description: 'Converts the weight of a crate to kilograms. Use when asked how heavy a café crate is.',
    examples: [{ query: 'How heavy is the crate?' }],
  }),
  'evals/weigh_box/eval_set.json': json([{ query: 'Kilograms of the café crate', should_trigger: true }]),
  'evals/suite/trigger_tests.yaml': `skill: parcels
should_trigger_prompts:
  - prompt: Where is the café delivery?
should_not_trigger_prompts:
  - prompt: Bake a cake
`,
};
