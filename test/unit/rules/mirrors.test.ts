import { expect, test } from 'vitest';
import { routableSkillsOf } from '../../../server/src/engines/routing/filter';
import { registryOf, ROOT, skillFile } from '../../support/skills';
import { check, crlf, DESCRIPTION } from './support';

const BODY = 'Measure the bed.\n\nPick crops that suit the light, the soil and the season.\n';
const [SOURCE, MIRROR] = ['skills/plan-bed/SKILL.md', '.agents/skills/plan-bed/SKILL.md'];
const text = (body = BODY, description = DESCRIPTION, more = '') =>
  skillFile('plan-bed', description, more, body);
const found = (files) => check(files).map(({ rule, file, line }) => `${rule} ${file}:${line}`);

test('a finding is reported once, on the original, and a finding of the mirror alone stays', () => {
  const linking = text('See [crops](crops.md) and [soil](soil.md).\n');
  expect(found({ [SOURCE]: linking, [MIRROR]: linking, 'skills/plan-bed/soil.md': '' })).toEqual([
    `broken-reference ${MIRROR}:6`,
    `broken-reference ${SOURCE}:6`,
  ]);
});

test('only the original is routed to', () => {
  const { entries } = routableSkillsOf(registryOf({ [SOURCE]: text(), [MIRROR]: text() }), 'spec');
  expect(entries.map(({ skill }) => skill.file)).toEqual([`${ROOT}/${SOURCE}`]);
});

test.each([
  ['a line', text(BODY.replace('light', 'shade')), 8],
  ['a lost line', text('Measure the bed.\n'), 6],
  ['the description', text(BODY, DESCRIPTION.replace('sow', 'plant')), 3],
])('drift in %s is one finding', (_, mirror, line) => {
  expect(found({ [SOURCE]: text(), [MIRROR]: mirror })).toEqual([`mirror-drift ${MIRROR}:${line}`]);
});

test('drift in a file that both copies have', () => {
  const files = { 'skills/plan-bed/assets/a.txt': 'kale', '.agents/skills/plan-bed/assets/a.txt': 'leek' };
  expect(found({ [SOURCE]: text(), [MIRROR]: text(), ...files })).toEqual([
    'mirror-drift .agents/skills/plan-bed/assets/a.txt:1',
  ]);
});

test.each([
  ['line ends', crlf(text())],
  ['a banner', text(`<!-- Generated.\nDo not edit. -->\n${BODY}`)],
  ['another key', text(BODY, DESCRIPTION, 'license: MIT')],
])('%s is no drift', (_, mirror) => {
  expect(found({ [SOURCE]: text(), [MIRROR]: mirror })).toEqual([]);
});

test('a different skill of the same name is no mirror', () => {
  const other = text('Draw the frame.\n', 'Designs bunk furniture. Use for carpentry.');
  expect(found({ [SOURCE]: text(), [MIRROR]: other })).toEqual([]);
});

test('two packages that are each about their own subject have no mirror', () => {
  const about = (crop) => text(`${BODY}Sow ${crop}.\n`, `${DESCRIPTION} For ${crop}.`);
  expect(found({ [`kale/${SOURCE}`]: about('kale'), [`leek/${SOURCE}`]: about('leek') })).toEqual([]);
});
