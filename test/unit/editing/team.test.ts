import { expect, test } from 'vitest';
import { complete } from '../../../server/src/editing/complete';
import { hoverAt } from '../../../server/src/editing/lookup';
import { at } from './fixture';

const CONFIG = `require:
  frontmatter:
    properties:
      tier: { description: How well it is supported, enum: [gold, silver] }
      metadata: { properties: { owner: { type: string } } }
`;
const typing = (line) => at({ 'skilldesk.yaml': CONFIG, 'a/SKILL.md': `---\nname: a\n${line}\n---\n` });

test.each([
  ['ti‸', 'tier'],
  ['tier: ‸', 'gold'],
  ['metadata:\n  ‸', 'owner'],
  ['desc‸', 'description'],
])("the team's schema completes %j with %s", (line, label) => {
  const { file, offset } = typing(line);
  expect(complete(file, offset).items.map((item) => item.label)).toContain(label);
});

test("a key of the team's schema has a hover", () => {
  const { file, offset } = typing('ti‸er: gold');
  expect(hoverAt(file, offset)?.markdown).toContain('How well it is supported');
});
