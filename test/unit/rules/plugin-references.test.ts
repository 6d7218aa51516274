import { expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { findingsOf } from './support';

const ROOT = '${CLAUDE_PLUGIN_ROOT}';
const skill = (body = '') => skillFile('plan-bed', 'Plans a bed. Use when sowing.', '', body);
const findings = (id, files) =>
  findingsOf(id, { '.claude-plugin/plugin.json': '{"name": "garden"}', 'scripts/sow.py': '', ...files }).map(
    ({ severity, message }) => `${severity} ${message}`,
  );
const inSkill = (body) =>
  findings('broken-reference', {
    'skills/plan-bed/SKILL.md': skill(body),
    'skills/plan-bed/scripts/own.py': '',
  });

test.each([
  [`Read \`${ROOT}/notes/soil.md\`.`, /^warning notes\/soil.md does not exist/],
  [`\`\`\`sh\npython3 "${ROOT}"/scripts/Sow.py\n\`\`\``, /^warning .* mean scripts\/sow.py/],
  [`Run \`python3 ${ROOT}/scripts/own.py\`.`, /^warning .* mean skills\/plan-bed\/scripts\/own.py/],
  [`Start paths with ${ROOT}.\n\nRun \`${ROOT}/scripts/lint.sh\`.`, /^info /],
])('%s is dead', (body, message) => {
  expect(inSkill(body)).toEqual([expect.stringMatching(message)]);
});

test.each([
  `Run \`python3 ${ROOT}/scripts/sow.py\`.`,
  `Run \`node ${ROOT}/dist/cli.js\`.`,
  `Read \`${ROOT}/state.json\`.`,
  `\`\`\`sh\ndate > "${ROOT}/log.md"\n\`\`\``,
  `\`\`\`json\n{"command": "${ROOT}/hooks/guard.sh"}\n\`\`\``,
])('%s is left alone', (body) => {
  expect(inSkill(body)).toEqual([]);
});

test.each(['commands/sow.md', 'agents/sower.md'])('a dead path in %s is found', (path) => {
  const text = `---\ndescription: Sows.\n---\nRun \`${ROOT}/scripts/sow.py\` and \`${ROOT}/scripts/gone.py\`.\n`;
  expect(findings('broken-reference', { 'skills/plan-bed/SKILL.md': skill(), [path]: text })).toEqual([
    expect.stringMatching(/^warning scripts\/gone.py/),
  ]);
});

test('a skill beside the manifest is not shipped', () => {
  expect(findings('not-shipped', { '.claude-plugin/skills/plan-bed/SKILL.md': skill() })).toHaveLength(1);
});

test('only a skill that lies elsewhere is told to move into skills/', () => {
  const plugins = [{ name: 'garden', source: './', skills: ['./skills/sow'] }];
  const unlisted = findings('not-shipped', {
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }),
    'skills/sow/SKILL.md': skillFile('sow', 'Sows seeds.'),
    'skills/plan-bed/SKILL.md': skill(),
  });
  expect(unlisted).toEqual([expect.stringContaining('Add "./skills/plan-bed" to')]);
  expect(findings('not-shipped', { 'skills/beds/plan-bed/SKILL.md': skill() })).toEqual([
    expect.stringContaining('Move it directly into skills/'),
  ]);
});
