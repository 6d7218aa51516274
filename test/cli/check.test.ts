import fs from 'node:fs';
import { expect, test } from 'vitest';
import { SKILLS_WORTH_A_THREAD } from '../../server/src/api/survey';
import { Checker } from '../../server/src/rules/checker';
import { skilldesk } from '../support/cli';
import { BILL_PARSER, INVOICE_READER } from '../support/rivals';
import { folderOf, registryOf, skillFile } from '../support/skills';
import { IS_WINE } from '../support/wine';

const BED = 'Plans a vegetable bed. Use when the user asks what to sow.';
const SOIL = skillFile('test-soil', 'Reads a soil sample. Use when acidity is in doubt.');
const CUT = { 'skills/plan-bed/SKILL.md': skillFile('plan-bed', 'Plans bed #4. Use when sowing.') };

async function checkJson(folder, ...args) {
  const { stdout, exitCode } = await skilldesk(folder, ['check', ...args, '--format', 'json']);
  return { ...JSON.parse(stdout), exitCode };
}

test('text shows the place, the line and a tally', async () => {
  expect(await skilldesk(folderOf(CUT), ['check'])).toMatchObject({
    exitCode: 1,
    stdout: [
      'skills/plan-bed/SKILL.md:3:24 error yaml-cuts-text',
      '  In unquoted text, " #" starts a comment, so hosts cut the text here. Put the whole value in quotes.',
      '  3 | description: Plans bed #4. Use when sowing.',
      '    |                        ^^^^^^^^^^^^^^^^^^^^',
      '',
      'Checked 1 skill: 1 error, 0 warnings, 0 info. --fix can fix 1.',
    ].join('\n'),
  });
});

test('JSON counts from 1, with files relative to the current folder', async () => {
  expect(await checkJson(`${folderOf(CUT)}/skills`)).toMatchObject({
    skills: 1,
    diagnostics: [
      {
        file: 'plan-bed/SKILL.md',
        line: 3,
        column: 24,
        severity: 'error',
        rule: 'yaml-cuts-text',
        related: [],
      },
    ],
  });
});

test('only errors give exit 1, and --quiet leaves out info', async () => {
  const folder = folderOf({ 'bed/SKILL.md': skillFile('plan-bed', 'Plans a vegetable bed.') });
  expect(await checkJson(folder)).toMatchObject({
    exitCode: 0,
    diagnostics: [{ severity: 'warning' }, { severity: 'info' }],
  });
  expect((await checkJson(folder, '--quiet')).diagnostics).toMatchObject([{ rule: 'name-mismatch' }]);
});

test.each([
  [['check', 'nowhere'], 'nowhere'],
  [['check', '--host', 'toaster'], 'claude-code'],
  [['frobnicate'], 'frobnicate'],
  [[], 'Usage'],
])('%j is bad usage', async (args, words) => {
  const { exitCode, stdout, stderr } = await skilldesk(folderOf(CUT), args);
  expect([exitCode, stdout, stderr]).toEqual([2, '', expect.stringContaining(words)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('--host decides who is hurt', async () => {
  const folder = folderOf({ 'plan-bed/SKILL.md': `\uFEFF${skillFile('plan-bed', BED)}` });
  expect(await checkJson(folder, '--host', 'codex')).toMatchObject({ exitCode: 1 });
  expect(await checkJson(folder, '--host', 'claude-code')).toMatchObject({
    exitCode: 0,
    diagnostics: [{ severity: 'info' }],
  });
});

test('a single skill is reported alone, while its siblings count', async () => {
  const folder = folderOf({
    ...CUT,
    'skills/test-soil/scripts/dig.py': '',
    'skills/test-soil/SKILL.md': SOIL.replace(
      '---\n\n',
      'dependencies: [skill:plan-bed, skill:dig]\n---\n\n',
    ),
  });
  for (const path of ['', '/', '/SKILL.md', '/scripts/dig.py']) {
    expect(await checkJson(folder, `skills/test-soil${path}`)).toMatchObject({
      skills: 1,
      diagnostics: [{ rule: 'missing-skill', message: expect.stringContaining('"dig"') }],
    });
  }
});

test('--fix replaces a file whole, and keeps its line ends, its mode and every other file', async () => {
  const crlf = (description) => skillFile('plan-bed', description, '# reviewed').replaceAll('\n', '\r\n');
  const latin = Buffer.from(skillFile('cafe', 'Plans a café bed: by row.'), 'latin1');
  const folder = folderOf({
    'plan-bed/SKILL.md': `\uFEFF${crlf('Plans bed #4. Use when sowing.')}`,
    'cafe/SKILL.md': latin,
  });
  const file = `${folder}/plan-bed/SKILL.md`;
  fs.chmodSync(file, 0o640);
  const before = fs.statSync(file);
  expect(await checkJson(folder, '--fix')).toMatchObject({
    fixed: ['plan-bed/SKILL.md'],
    diagnostics: [{ rule: 'unreadable-file' }],
  });
  expect(fs.readFileSync(file, 'utf8')).toBe(crlf('"Plans bed #4. Use when sowing."'));
  expect(fs.statSync(file).mode).toBe(before.mode);
  expect(fs.statSync(file).ino).not.toBe(before.ino);
  expect(fs.readdirSync(`${folder}/plan-bed`)).toEqual(['SKILL.md']);
  expect(fs.readFileSync(`${folder}/cafe/SKILL.md`)).toEqual(latin);
  expect((await checkJson(folder, '--fix')).fixed).toEqual([]);
});

test.skipIf(IS_WINE)('a file that a link leads to outside the project is not read', async () => {
  const folder = folderOf({
    'private/input.json': '{ "type": "private-word" }',
    'project/plan-bed/SKILL.md': skillFile('plan-bed', BED, 'parameters: input/input.json'),
  });
  fs.symlinkSync(`${folder}/private`, `${folder}/project/plan-bed/input`, 'junction');
  expect((await checkJson(`${folder}/project`)).diagnostics).toMatchObject([
    { message: expect.stringContaining('lies outside the project and is not read') },
  ]);
});

const ODD = {
  'bed, 50%/SKILL.md': skillFile('plan-bed', BED, 'effort: "\\e[2J\\n::error::[a](b) {0} 5%"', 'Sow.\n'),
};

test("a skill's text stays text in a terminal", async () => {
  const { stdout } = await skilldesk(folderOf(ODD), ['check']);
  expect(stdout).toContain('"\uFFFD[2J ::error::[a](b) {0} 5%" is not a value');
  expect(stdout).not.toContain('\u001B');
});

test("a skill's text stays text in GitHub annotations", async () => {
  const { stdout } = await skilldesk(folderOf(ODD), ['check', '--format', 'github']);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(
      /^::warning file=bed%2C 50%25\/SKILL.md,line=2,endLine=2,col=7,endColumn=15,title=skilldesk name-mismatch::/,
    ),
    expect.stringContaining('::"\uFFFD[2J ::error::[a](b) {0} 5%25" is not a value'),
    'Checked 1 skill: 0 errors, 2 warnings, 0 info.',
  ]);
});

test("a skill's text stays text in SARIF, whose results name listed rules", async () => {
  const { stdout } = await skilldesk(folderOf(ODD), ['check', '--format', 'sarif']);
  const { version, runs } = JSON.parse(stdout);
  const [{ tool, results }] = runs;
  expect(version).toBe('2.1.0');
  expect(results[1]).toMatchObject({
    ruleId: 'invalid-value',
    level: 'warning',
    message: { text: expect.stringContaining('\\[a\\](b) {{0}}') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: 'bed%2C%2050%25/SKILL.md' },
          region: { startLine: 4, startColumn: 9 },
        },
      },
    ],
  });
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(
    expect.arrayContaining(results.map(({ ruleId }) => ruleId)),
  );
});

test.each([
  ['repo/skills', 'plan-bed'],
  ['.', 'repo/skills'],
])('GitHub gets paths from the top of the repository, when run in %s', async (cwd, target) => {
  const text = CUT['skills/plan-bed/SKILL.md'];
  const folder = `${folderOf({ 'repo/.git/HEAD': '', 'repo/skills/plan-bed/SKILL.md': text })}/${cwd}`;
  const print = async (format) => (await skilldesk(folder, ['check', target, '--format', format])).stdout;
  expect(await print('github')).toContain('::error file=skills/plan-bed/SKILL.md,');
  const [{ tool, results }] = JSON.parse(await print('sarif')).runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('skills/plan-bed/SKILL.md');
  for (const { fullDescription } of tool.driver.rules) expect(fullDescription.text).toMatch(/^[^]{20,1024}$/);
});

test('a collection large enough for a second thread gets the findings that the editor gives', async () => {
  const skills = [
    ['bill-parser', BILL_PARSER],
    ['copy/bill-parser', BILL_PARSER],
    ['a-disabled-reader', INVOICE_READER, 'enabled: false\n'],
    ['invoice-reader', INVOICE_READER],
    ...Array.from({ length: SKILLS_WORTH_A_THREAD }, (_, n) => [
      `job${n}x`,
      `Use when asked for topic${n}x.`,
    ]),
  ];
  const files = Object.fromEntries(
    skills.map(([path, description, more]) => [
      `skills/${path}/SKILL.md`,
      skillFile(path.replace('copy/', ''), description, more),
    ]),
  );
  const checker = new Checker(registryOf(files));
  const expected = checker.registry.skills.flatMap((skill) => checker.checkOnce(skill, () => true));
  const gist = ({ rule, severity, message, related }) => [
    rule,
    // The report gives the second skill of a pair info.
    ['description-overlap', 'duplicate-name'].includes(rule) || severity,
    message,
    related.length,
  ];
  const { diagnostics } = await checkJson(folderOf(files));
  expect(diagnostics.map(gist)).toEqual(expected.map(gist));
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ file: 'skills/invoice-reader/SKILL.md', rule: 'description-overlap' }),
  );
});
