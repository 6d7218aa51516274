import { expect, test } from 'vitest';
import { check as checkProject } from '../../../server/src/api/check';
import { projectOf, registryOf, skillFile } from '../../support/skills';
import { applyFix, check, described, DESCRIPTION, FILE, fixAll, sound } from './support';

const levels = (id, files) => check(files).flatMap(({ rule, severity }) => (rule === id ? severity : []));

test.each([
  ['flavors/web', 'Sow in rows.\n', []],
  ['flavors/web', 'name: plan-bed\n', ['error']],
  ['plugins/web/skills', 'Sow in rows.\n', ['error']],
])('beside a skill of its name, %s with %j gives %j', (folder, text, expected) => {
  const files = { [`skills/${FILE}`]: sound(), [`${folder}/${FILE}`]: text };
  expect(levels('missing-frontmatter', files)).toEqual(expected);
});

test('a description a little over the default limit is info', () => {
  const long = (count) => described(`Use when sowing ${'hat, cap, '.repeat(count)}and c.`);
  expect(levels('description-tokens', long(55))).toEqual(['info']);
  expect(levels('description-tokens', long(90))).toEqual(['warning']);
  const own = { [FILE]: long(55), 'skilldesk.yaml': 'limits: {descriptionTokens: 210}\n' };
  expect(levels('description-tokens', own)).toEqual(['warning']);
});

test.each([
  ['garden-bed', 'info'],
  ['plan-bed', 'warning'],
])('the name %s in garden/bed is %s', (name, level) => {
  for (const file of ['garden/bed/SKILL.md', 'garden/skills/bed/SKILL.md'])
    expect(levels('name-mismatch', { [file]: skillFile(name, DESCRIPTION) })).toEqual([level]);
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
  expect(levels('broken-reference', files)).toEqual(expected);
});

test('a home folder of one letter is a stand-in', () => {
  const script = (user) => ({ [FILE]: sound(), 'plan-bed/scripts/a.py': `open("/Users/${user}/beds")\n` });
  expect(levels('install-path', script('u'))).toEqual([]);
  expect(levels('install-path', script('mkoch'))).toEqual(['warning']);
  const fallback = { [FILE]: sound(), 'plan-bed/scripts/a.js': 'beds = given\n  || "/Users/mkoch/beds";\n' };
  expect(levels('install-path', fallback)).toEqual(['warning']);
});

test('a report warns of a pair once', async () => {
  const registry = registryOf({ [FILE]: sound(), 'sow/SKILL.md': skillFile('sow', DESCRIPTION) });
  const { findings } = await checkProject(projectOf(registry));
  const overlaps = findings.filter(({ rule }) => rule === 'description-overlap');
  expect(overlaps.map(({ severity }) => severity)).toEqual(['warning', 'info']);
});

test.each([
  ['Triggers: "sow", "plant"'],
  ['Use for: beds: any size', 'and pots.'],
  ['触发词："播种"'],
  ['and what to plant'],
])('the line %s is put back into the block above it', (...slipped) => {
  const block = ['    Plans a bed.', '', '    Use when asked what to sow'];
  const files = { [FILE]: described('|', ...block, ...slipped, 'license: MIT') };
  const [finding, ...others] = check(files).filter(({ rule }) => rule === 'yaml-syntax');
  expect([finding.text, others]).toEqual([slipped[0], []]);
  expect(fixAll(files)).toEqual(files);
  expect(applyFix(files, finding.fixes()[0])[FILE]).toBe(
    described('|', ...block, ...slipped.map((line) => `    ${line}`), 'license: MIT'),
  );
});

test('a key below a block stays a key', () => {
  const files = { [FILE]: described('|', `  ${DESCRIPTION}`, 'compatibility: Needs: a spade') };
  expect(fixAll(files)[FILE]).toContain('\ncompatibility: "Needs: a spade"');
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
  expect(levels('broken-reference', files)).toEqual(expected);
});

async function reported(id, files) {
  const registry = registryOf(files);
  const { findings } = await checkProject(projectOf(registry));
  return findings.filter(({ rule }) => rule === id);
}

test('a dead link in copies of a guide is one warning, and hides no other', async () => {
  const guided = (name, more = '') => ({
    [`${name}/SKILL.md`]: `${skillFile(name, DESCRIPTION)}\nRead [the guide](guide.md).\n`,
    [`${name}/guide.md`]: `See [tools](tools.md).\n${more}`,
  });
  const files = { ...guided('a'), ...guided('b'), ...guided('c', 'And [seeds](seeds.md).\n') };
  expect(await reported('broken-link', files)).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('once elsewhere'), related: [{}] },
    { severity: 'info' },
    { severity: 'warning' },
  ]);
});

test.each([
  ['references/pots', 'Hand on to pots.', 'info'],
  ['references/pots', '', 'warning'],
  ['examples/pots', 'Look at pots.', 'warning'],
])('a skill in %s, of which the outer says %j, is %s', (folder, body, level) => {
  const files = {
    [`.agents/skills/${FILE}`]: `${sound()}\n${body}\n`,
    [`.agents/skills/plan-bed/${folder}/SKILL.md`]: skillFile('pots', 'Fills pots. Use when repotting.'),
  };
  expect(levels('nested-skill', files)).toEqual([level]);
});

test.each([
  ['text.lstrip("\uFEFF")', 'info'],
  ['mark = "a\u200Bb"  # a zero-width space', 'info'],
  ['role = "ad\u200Bmin"', 'warning'],
  ['mark = "\u202E"', 'warning'],
])('the invisible character in %j is %s', (code, level) => {
  expect(levels('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.py': code })).toEqual([level]);
});

test('among many skills, a pair that shares only some words is info, and a copy is still a warning', () => {
  const subjects = 'violins kites canoes tulips cheese stamps clocks quilts'.split(' ');
  const others = subjects.map((name) => [`${name}/SKILL.md`, skillFile(name, `All about ${name}.`)]);
  const levelsWith = (description, more) =>
    levels('description-overlap', {
      'compost/SKILL.md': skillFile('compost', 'Compost heaps, garden soil, worms, leaves and manure.'),
      'rot/SKILL.md': skillFile('rot', description),
      ...Object.fromEntries(more),
    });
  const alike = 'Compost bins, kitchen scraps, worms, straw, soil and manure.';
  expect(levelsWith(alike, others.slice(1))).toEqual(['warning', 'warning']);
  expect(levelsWith(alike, others)).toEqual(['info', 'info']);
  expect(levelsWith('Compost heaps, garden soil, worms, leaves and manure.', others)).toEqual([
    'warning',
    'warning',
  ]);
});

test.each([
  ['../shared/tools.md', ['warning', 'info']],
  ['tools.md', ['warning', 'warning']],
])('two skills that lack %s get %j', async (path, expected) => {
  const skills = ['a', 'b'].map((name) => [
    `skills/${name}/SKILL.md`,
    `${skillFile(name, DESCRIPTION)}\nRead [this](${path}).\n`,
  ]);
  const findings = await reported('broken-reference', Object.fromEntries(skills));
  expect(findings.map(({ severity }) => severity)).toEqual(expected);
});

test.each([
  'open("/Users/demo/beds")',
  'open("/home/Almanac/beds")',
  'open("/home/mkoch/beds/test.png")',
  'print("  sow.py /home/mkoch/beds")',
])('%s only shows a path', (code) => {
  expect(levels('install-path', { [FILE]: sound(), 'plan-bed/scripts/a.py': code })).toEqual([]);
});

const block = (...lines) => ['```sh', ...lines, '```'].join('\n');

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
  ['Save the plan to [plan.md](plan.md).\n\nCheck [the rows](rows.csv).', ['info', 'info']],
  ['Save the plan to [plan.md](plan.md).\n\nRead [this](references/pots.md).', ['info', 'warning']],
  ['To save water, refer to [the guide](water.md).', ['warning']],
])('the missing files in %j get %j', (body, expected) => {
  const files = { [FILE]: `${sound()}\n${body}\n`, 'plan-bed/scripts/sow.py': '' };
  expect(levels('broken-reference', files)).toEqual(expected);
});

test.each([
  ['config/local.json', 'info'],
  ['config/shared.json', 'warning'],
  ['references/local.md', 'warning'],
])('a link to the missing %s is %s where git ignores local files', (path, level) => {
  const files = { [FILE]: `${sound()}\nRead [this](${path}).\n`, '.gitignore': 'local.*\n' };
  expect(levels('broken-reference', files)).toEqual([level]);
});

test.each([
  ['Run `python3 scripts/dig.py`.', 'open("/home/mkoch/beds")', ['warning']],
  [
    'Run `python3 scripts/dig.py`.',
    'def dig():\n    """Digs.\n\n    /home/mkoch/beds gives beds.\n    """',
    [],
  ],
  ['Run `python3 scripts/dig.py`.', 'def dig():\n    """Digs."""\n    open("/home/mkoch/beds")', ['warning']],
  ['Run `python3 skills/plan-bed/scripts/dig.py`.', '', ['warning']],
  ['The digger is `skills/plan-bed/scripts/dig.py`.', '', ['info']],
])('the paths of a plugin that says %j, with the script %j, get %j', (body, code, expected) => {
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    [`skills/${FILE}`]: `${sound()}\n${body}\n`,
    'skills/plan-bed/scripts/dig.py': code,
  };
  expect(levels('install-path', files)).toEqual(expected);
});

test.each([
  ['Run `python3 dig.py`.', 'warning'],
  ['Sow.', 'info'],
])('a home folder in a stray script is, after %j, %s', (body, level) => {
  const files = { [FILE]: `${sound()}\n${body}\n`, 'plan-bed/dig.py': 'open("/home/mkoch/beds")' };
  expect(levels('install-path', files)).toEqual([level]);
});

test('a zero-width space that guards a fence is info', () => {
  expect(levels('hidden-character', `${sound()}\n\`\`\`md\n\`\`\`\u200B\n\`\`\`\n`)).toEqual(['info']);
});

test('dead calls in one file make one finding, and a misspelt one its own', () => {
  const body = 'Run /garden:weed, /garden:mulch, /garden:weed and /garden:plan-bde now.';
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    [`skills/${FILE}`]: `${sound()}\n${body}\n`,
  };
  expect(check(files).map(({ text, related }) => [text, related.length])).toEqual([
    ['garden:weed', 2],
    ['garden:plan-bde', 0],
  ]);
});

test.each([
  ['name-mismatch', (n) => [`skills/bed${n}/SKILL.md`, skillFile(`plot${n}`, DESCRIPTION)], 5],
  ['duplicate-name', (n) => [`skills/bed${n}/SKILL.md`, skillFile('bed', `${DESCRIPTION} ${n}`)], 1],
  [
    'description-too-long',
    (n) => [`skills/bed${n}/SKILL.md`, skillFile(`bed${n}`, DESCRIPTION.repeat(20))],
    7,
  ],
])(
  'a report of seven skills with %s warns of each cause, and keeps the repeats as info',
  async (rule, skill, warnings) => {
    const findings = await reported(rule, Object.fromEntries(Array.from({ length: 7 }, (_, n) => skill(n))));
    expect(findings).toHaveLength(7);
    expect(findings.filter(({ severity }) => severity === 'warning')).toHaveLength(warnings);
  },
);

test.each([
  ['skills', 'warning'],
  ['more', 'error'],
])('a plugin that lists the file of a skill in %s gets a %s', (folder, level) => {
  const manifest = JSON.stringify({ name: 'garden', skills: [`./${folder}/${FILE}`] });
  const files = { '.claude-plugin/plugin.json': manifest, [`${folder}/${FILE}`]: sound() };
  expect(levels('plugin-path', files)).toEqual([level]);
});

test.each([
  ['EXAMPLEKEY', []],
  ['w8Rt2mQx7L', ['warning']],
])('an AWS key that ends in %s gets %j', (end, expected) => {
  const line = ['aws_secret_access_key', `k4Vn8sTq2WbZ7/cY3hJ9dLp5RfG6uM${end}`].join(' = ');
  expect(levels('secret-in-file', `${sound()}\n${line}\n`)).toEqual(expected);
});

test('a mistake repeated in test files is one warning, and hides no other', async () => {
  const tested = (name, key) => ({
    [`${name}/SKILL.md`]: skillFile(name, DESCRIPTION),
    [`${name}/tests/skilltest.yaml`]: `routing:\n  - query: Sow peas\n    ${key}: none\n`,
  });
  const files = { ...tested('a', 'expcet'), ...tested('b', 'expcet'), ...tested('c', 'exepct') };
  const found = await reported('invalid-test', files);
  expect(found.map(({ severity }) => severity)).toEqual(['warning', 'info', 'warning']);
});

test.each([
  ['xxx-xxx', []],
  ['4821-k4Vn8sTq2WbZ7cY3hJ9d', ['warning']],
])('a Slack token that ends in %s gets %j', (end, expected) => {
  const line = `Build 7Qm2xR8tLw4Zk9Vb: ${['xoxb', end].join('-')}`;
  expect(levels('secret-in-file', `${sound()}\n${line}\n`)).toEqual(expected);
});
