// The fixtures are files as users stored them with a release. Never edit them: add a folder for each new format.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { stubbedModel } from '../support/model';
import { routeTo } from '../support/model-stub';
import { folderOf, skillFile } from '../support/skills';

const FIXTURES = path.join(__dirname, 'fixtures');
const LONG_BODY = 'One.\n\nTwo.\n\nThree.\n';
const CONTRACT = 'parameters:\n  - { name: parcel, type: integer, required: true, description: Its number. }';
const SKILLS = {
  'track-parcel/SKILL.md': skillFile(
    'track-parcel',
    'Finds a parcel. Use when the user asks where one is.',
    CONTRACT,
    LONG_BODY,
  ),
  'track-parcel/main.js': `console.log('{"success": true, "data": {"state": "in the depot"}}');`,
  'start-return/SKILL.md': skillFile(
    'start-return',
    'Prints a return label. Use when the user wants to send goods back.',
    '',
    LONG_BODY,
  ),
  'drafts/half-done/SKILL.md': '# No frontmatter\n',
};

function parcelModel(request) {
  const skill = /parcel/.test(request.last)
    ? 'track-parcel'
    : /joke/.test(request.last)
      ? 'none'
      : 'start-return';
  return routeTo(request, skill, { parcel: 4711 });
}

describe.each(fs.readdirSync(FIXTURES).filter((folder) => folder.startsWith('stored-')))('%s', (release) => {
  const project = () => {
    const folder = folderOf(SKILLS);
    fs.cpSync(path.join(FIXTURES, release), folder, { recursive: true });
    return folder;
  };

  it('keeps the meaning of skilldesk.yaml', async () => {
    const { diagnostics } = JSON.parse((await skilldesk(project(), ['check', '--format', 'json'])).stdout);
    expect(diagnostics).toMatchObject([
      { file: 'track-parcel/SKILL.md', rule: 'body-size', severity: 'error' },
    ]);
  });

  it('runs every case of skilltest.yaml, and finds each in the saved run', async () => {
    const { stub } = await stubbedModel(parcelModel);
    const args = ['test', '--against', 'run.json', '--format', 'json', ...stub.flags];
    const { metrics, comparison } = JSON.parse((await skilldesk(project(), args)).stdout);
    expect(metrics).toMatchObject({ total: 7, passed: 7 });
    expect(comparison.counts.unchanged).toBe(7);
  });
});
