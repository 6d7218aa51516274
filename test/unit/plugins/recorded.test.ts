import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../../server/src/api/check';
import { openProject } from '../../../server/src/api/project';
import { filesIn, predictedLines, readLayouts } from '../../conformance/plugin-layouts';
import { folderOf } from '../../support/skills';

const MANIFEST_RULES = ['invalid-plugin', 'plugin-path', 'json-syntax'];
// Claude Code's validator passes these although something is lost, but for the last, whose hooks file it reads.
const OTHER_VERDICT = [
  'market-root-dead-skills',
  'market-root-split',
  'market-plugin-root-dot-slash',
  'name-colon',
  'hooks-broken-file',
];

function written(layout) {
  const files = Object.entries(filesIn(layout));
  const folder = folderOf(Object.fromEntries(files.filter(([, content]) => !content.linkTo)));
  for (const [file, { linkTo }] of files) if (linkTo) fs.symlinkSync(linkTo, `${folder}/${file}`);
  return `${folder}/plugin`;
}

test.each(readLayouts())('$name is listed and judged as the real Claude Code did', async (layout) => {
  const cwd = written(layout);
  if (layout.unmodelled) expect(predictedLines(cwd)).not.toEqual(layout.listed);
  else expect(predictedLines(cwd)).toEqual(layout.listed);

  const { findings } = await check(openProject([], { cwd }));
  const isValid = !findings.some(({ rule }) => MANIFEST_RULES.includes(rule));
  expect(isValid).toBe(layout.isValid !== OTHER_VERDICT.includes(layout.name));
});
