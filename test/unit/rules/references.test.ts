import { describe, expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import {
  applyFix,
  check,
  crlf,
  fenced,
  FILE,
  findingsOf,
  fixAll,
  levelsOf,
  marks,
  marksOf,
  report,
  sound,
} from './support';

const BUNDLE = {
  'plan-bed/scripts/rows.py': '',
  'plan-bed/references/crops.md': '',
  'plan-bed/seed list.md': '',
};

const project = (body) => ({ ...BUNDLE, [FILE]: `${sound()}\n${body}\n` });

describe('a path in the body', () => {
  test.each([
    ['See [soil](soil.md#clay "Soil").', 'soil.md', 'does not exist'],
    ['![Plan](images/plan.png)', 'images/plan.png', 'does not exist'],
    ['See [soil][1].\n\n[1]: soil.md', 'soil.md', 'does not exist'],
    ['Read `references/pests.md` first.', 'references/pests.md', 'does not exist'],
    ['To create the plan, run `scripts/draw.py`.', 'scripts/draw.py', 'does not exist'],
    ['Run `${CLAUDE_SKILL_DIR}/draw.py`.', 'draw.py', 'does not exist'],
    [fenced('bash', 'python3 -u scripts/draw.py'), 'scripts/draw.py', 'does not exist'],
    ['See [crops](references/crop.md).', 'references/crop.md', 'Did you mean references/crops.md?'],
    ['See [crops](References/Crops.md).', 'References/Crops.md', 'spelt references/crops.md on disk'],
    ['Run `scripts\\rows.py`.', 'scripts\\rows.py', 'spelt scripts/rows.py on disk'],
    ['See [notes](../../notes.md).', '../../notes.md', 'lies outside the project'],
    ['Run `/Users/kim/bed/scripts/rows.py`.', '/Users/kim/bed/scripts/rows.py', 'exists only on one machine'],
  ])('%j is reported', (body, text, words) => {
    const expected = [
      { rule: 'broken-reference', severity: 'warning', text, message: expect.stringContaining(words) },
    ];
    expect(check(project(body))).toMatchObject(expected);
    expect(check(project(crlf(body)))).toMatchObject(expected);
  });

  test.each([
    '[a](references/crops.md#beans) [b](seed%20list.md) [c](<seed list.md>) [d](scripts/)',
    '[a](#top) [b](https://example.com/a.md) [c](mailto:kim@example.com) [d]({file}.md) [e](url) [f](wiki/runbook)',
    'Write links as `[text](page.md)`.',
    'Write links as `the\n[text](page.md)`.',
    'Escaped: \\[text\\](page.md)',
    'Call handlers[kind](event.data).',
    '<!-- [old](old.md) -->',
    'Like this:\n\n    [text](page.md)',
    `\`${fenced('md', `${fenced('', 'x')}\n[text](page.md)`)}\``,
    '~~~\n[text](page.md)\n~~~',
    'Keep notes in a file such as `references/pests.md`.',
    'A `scripts/weed.py` would help here.',
    'Save the result to `assets/plan.svg`.',
    'Each takes `--help`: `scripts/script_name.py --help`.',
    'Edit `templates/base.html` in the site.',
    fenced('bash', 'cd site && node scripts/build.js'),
    fenced('powershell', 'python scripts\\rows.py'),
    `${fenced('', 'plan/\n└── rows.md')}\n\nThe index lists [the rows](./rows.md).`,
  ])('%j is left alone', (body) => {
    expect(report(project(body))).toEqual([]);
  });

  test("a sibling's file counts only when the sibling is named", () => {
    const sibling = {
      'test-soil/SKILL.md': skillFile('test-soil', 'Reads a soil sample. Use when acidity is in doubt.'),
      'test-soil/references/ph.md': '',
    };
    expect(marks({ ...sibling, ...project("Read test-soil's `references/ph.md`.") })).toEqual([]);
    expect(marks({ ...sibling, ...project('Read `references/ph.md`.') })).toHaveLength(1);
  });

  test('one misspelt folder is one finding, whose fix corrects every path', () => {
    const files = project('[a](script/rows.py) and [b](./script/rows.py)');
    const findings = check(files);
    expect(findings).toHaveLength(1);
    expect(applyFix(files, findings[0].fixes()[0])).toEqual(
      project('[a](scripts/rows.py) and [b](./scripts/rows.py)'),
    );
  });

  test('fix-all corrects case and keeps escapes', () => {
    expect(fixAll(project('[a](Seed%20List.md#top)'))).toEqual(project('[a](seed%20list.md#top)'));
  });
});

const withBody = (body) => ({ [`skills/${FILE}`]: `${sound()}\n${body}\n` });

test.each([
  ['This version does not include a `scripts/dig.sh` helper.', []],
  ['`scripts/dig.sh` was removed.', []],
  ['Run `scripts/dig.sh` from the\ngenerated project.', []],
  ['Run `scripts/dig.sh` from the skill folder.', ['warning']],
  ['A sample layout:\n\n- Herbs: `references/herbs.md`', []],
  ['Examples:\n- For herbs, see `references/herbs.md`', ['warning']],
  ['Examples:\n- `references/herbs.md`', ['warning']],
  ['Guides:\n- Herbs: `references/herbs.md`', ['warning']],
])('%j gives %j', (body, expected) => {
  const files = { ...withBody(body), 'skills/plan-bed/scripts/water.txt': '' };
  expect(levelsOf('broken-reference', files)).toEqual(expected);
});

const NEIGHBOURS = {
  'skills/mow/SKILL.md': skillFile('mow', 'Mows a lawn.'),
  'skills/mow/references/blade-care.md': 'Oil it.\n',
  'skills/mow/references/notes.md': 'Dry grass.\n',
  'skills/plan-bed/assets/soil.md': 'Loam.\n',
};

test.each([
  ['../../../mow/', '../mow/'],
  ['../../mow/references/notes.md', '../mow/references/notes.md'],
  ['references/blade-care.md', '../mow/references/blade-care.md'],
  ['references/soil.md', 'assets/soil.md'],
])('the dead link %s is corrected to %s', (written, meant) => {
  const files = (path) => ({ ...NEIGHBOURS, ...withBody(`See [this](${path}).`) });
  const [finding] = findingsOf('broken-reference', files(written));
  expect(finding.message).toContain(`Did you mean ${meant}?`);
  expect(applyFix(files(written), finding.fixes()[0])).toEqual(files(meant));
});

test.each([
  ['blade-care.md', 'Did you mean ../../mow/references/blade-care.md?'],
  ['soil.md', 'Did you mean ../assets/soil.md?'],
  ['notes.md', 'Add the file'],
])('a reference that links to %s is told: %s', (link, advice) => {
  const guide = { 'skills/plan-bed/references/guide.md': `See [this](${link}).\n` };
  const files = { ...NEIGHBOURS, ...guide, ...withBody('Read [the guide](references/guide.md).') };
  expect(findingsOf('broken-link', files)).toMatchObject([{ message: expect.stringContaining(advice) }]);
});

test.each([
  ["Follow almanac's `references/a.md` and `references/b.md`.", []],
  ["Write `import a from './references/a.png'`.", []],
  ["Follow this skill's `references/a.md`.", ['warning']],
  ['Follow `references/shared.md`.', []],
])('%s gives %j', (body, expected) => {
  const files = {
    'skills/garden/SKILL.md': skillFile('garden', 'Tends a garden.'),
    'skills/garden/references/shared.md': 'Water.\n',
    [`skills/garden/${FILE}`]: `${sound()}\n${body}\n`,
  };
  expect(levelsOf('broken-reference', files)).toEqual(expected);
});

test.each([
  ['| Pots | TODO | `references/pots.md` |', []],
  ['- [Pots](references/pots.md) (planned)', []],
  ['- [TODO](references/pots.md)', ['warning']],
  ['Find TODO notes with `scripts/notes.py`.', ['warning']],
  ['The token is in `scripts/.token.json`.', []],
  ['Open [the index](.garden/index.md).', []],
  ['See `references/cache.md`.', ['warning']],
  ["See the almanac skill's `references/pots.md`.", []],
  ["Follow almanac's\n`references/pots.md`.", []],
  ['Follow `references/pots.md` in the almanac skill.', []],
  ['Follow `references/pots.md` in the skill folder.', ['warning']],
  ['- "See [pots](pots.md) for more"', []],
])('the missing file in %j gives %j', (body, expected) => {
  const files = {
    [FILE]: `${sound()}\n${body}\n`,
    'plan-bed/references/rows.md': '',
    'plan-bed/scripts/a.py': '',
  };
  expect(levelsOf('broken-reference', files)).toEqual(expected);
});

const block = (...lines) => fenced('sh', lines.join('\n'));

test.each([
  ['Planned: `scripts/dig.py` is not yet shipped.', []],
  [`**Planned:**\n\n${block('python3 scripts/dig.py')}`, []],
  [`\`scripts/dig.py\` is not yet shipped.\n\nThen:\n\n${block('python3 scripts/dig.py')}`, ['info']],
  [`\`scripts/hoe.py\` is not yet shipped.\n\nThen:\n\n${block('python3 scripts/dig.py')}`, ['warning']],
  ['Sow the planned rows with `scripts/dig.py`.', ['warning']],
  [block('git clone https://example.com/plot.git', 'cd plot', 'python3 scripts/dig.py'), ['info']],
  [block('python3 scripts/dig.py', 'git clone https://example.com/plot.git', 'cd plot'), ['warning']],
  [`${block('git clone plot.git', 'cd plot')}\n\n- \`scripts/dig.py\` - Digs a bed`, ['warning']],
  [block('cd <plot>', 'python3 scripts/dig.py'), ['info']],
  [block('cd "$SKILL_DIR"', 'python3 scripts/dig.py'), ['warning']],
  ['## scripts/sow\\_rows.py', []],
  [block('scripts/dig.py:12 unused import'), []],
  ['A garden site has a folder of pages, a theme and `scripts/site.js`.', ['info']],
  ['Once the bed is measured and the soil is known, run `scripts/dig.py`.', ['warning']],
  ['The depths for every crop and every kind of soil are in `references/depths.md`.', ['warning']],
  ['Ask the almanac skill, and follow its `references/pots.md`.', []],
  ['Read `references/zone-XX.md`.', []],
  ['`references/pots.md` was renamed.', []],
  ['2.0 renames `references/pots.md` → `pots.md`.', []],
  ['Read `references/pots.md` → `pots.md`.', ['warning']],
  ['Save the plan to [plan.md](plan.md).\n\nCheck [the rows](rows.csv).', ['info', 'info']],
  ['Save the plan to [plan.md](plan.md).\n\nRead [this](references/pots.md).', ['info', 'warning']],
  ['To save water, refer to [the guide](water.md).', ['warning']],
])('the missing files in %j get %j', (body, expected) => {
  const files = { [FILE]: `${sound()}\n${body}\n`, 'plan-bed/scripts/sow.py': '' };
  expect(levelsOf('broken-reference', files)).toEqual(expected);
});

test.each([
  ['config/local.json', 'info'],
  ['config/shared.json', 'warning'],
  ['references/local.md', 'warning'],
])('a link to the missing %s is %s where git ignores local files', (path, level) => {
  const files = { [FILE]: `${sound()}\nRead [this](${path}).\n`, '.gitignore': 'local.*\n' };
  expect(levelsOf('broken-reference', files)).toEqual([level]);
});

test.each([
  '[Plan](<plan-file.md>)',
  '[<title>](notes/page.md)',
  '[Plan](plans/%3Cname%3E.md)',
  '[Plan](plans/YYYY-MM-DD.md)',
  'Run `<project-root>scripts/sow.py`.',
  'Read `references/<crop>.md`.',
  'Read `references/crops.md` if it exists.',
  'This wraps the upstream `references/crops.md`.',
])("%s is a placeholder, optional or another project's", (body) => {
  expect(marks(`${sound()}\n${body}\n`)).toEqual([]);
});

describe('broken-link', () => {
  const files = (link: string) => ({
    [FILE]: `${sound()}Read \`references/a.md\`.`,
    'plan-bed/references/a.md': 'Then [b](b.md).',
    'plan-bed/references/b.md': `See ${link}, and [a](a.md).`,
    'plan-bed/references/unlinked.md': '[x](gone.md)',
  });
  test.each([
    ['[x](gone.md#top)', ['warning gone.md']],
    ['[x](A.md)', ['warning A.md']],
    ['[x](references/a.md)', []],
    ['`[x](gone.md)`', []],
    ['[x](/docs/page.md) ![x](shot.png)', []],
  ])('%s', (link, expected) => expect(marksOf('broken-link', files(link))).toEqual(expected));
});
