import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check } from '../../../server/src/api/check';
import { openProject } from '../../../server/src/api/project';
import { filesIn, predictedLines, readLayouts } from '../../conformance/plugin-layouts';
import { folderOf } from '../../support/skills';

const MANIFEST_RULES = ['invalid-plugin', 'plugin-path', 'json-syntax'];
// Claude Code's validator passes these although something is lost.
const OTHER_VERDICT = [
  'market-root-dead-skills',
  'market-root-split',
  'market-plugin-root-dot-slash',
  'name-colon',
];

function written(layout) {
  const files = Object.entries(filesIn(layout));
  const folder = folderOf(Object.fromEntries(files.filter(([, content]) => !content.linkTo)));
  for (const [file, { linkTo }] of files) if (linkTo) fs.symlinkSync(linkTo, `${folder}/${file}`);
  return `${folder}/plugin`;
}

test.each(readLayouts('claude-code'))(
  '$name is listed and judged as the real Claude Code did',
  async (layout) => {
    const cwd = written(layout);
    if (layout.unmodelled) expect(predictedLines(cwd, 'claude-code')).not.toEqual(layout.listed);
    else expect(predictedLines(cwd, 'claude-code')).toEqual(layout.listed);

    const { findings } = await check(openProject([], { cwd }));
    const isValid = !findings.some(({ rule }) => MANIFEST_RULES.includes(rule));
    expect(isValid).toBe(layout.isValid !== OTHER_VERDICT.includes(layout.name));
  },
);

describe.each(['codex', 'gemini-cli'] as const)('as the real %s did', (host) => {
  test.each(readLayouts(host))('$name is listed', (layout) => {
    expect(predictedLines(written(layout), host)).toEqual(layout.listed);
  });
});
