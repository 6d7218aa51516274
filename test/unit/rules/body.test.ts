import { describe, expect, test } from 'vitest';
import { skillFile } from '../../support/skills';
import { applyFix, check, crlf, FILE, fixAll, marks, report, sound } from './support';

const BUNDLE = {
  'plan-bed/scripts/rows.py': '',
  'plan-bed/references/crops.md': '',
  'plan-bed/seed list.md': '',
};
const project = (body) => ({ ...BUNDLE, [FILE]: `${sound()}\n${body}\n` });
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;

describe('references', () => {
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

describe("Claude Code's substitutions", () => {
  const inClaude = (body, ...lines) => ({
    '.claude/skills/plan-bed/SKILL.md': `${sound(...lines)}\n${body}\n`,
  });

  test.each([
    ['A packet is $1.50.', 'warning argument-substitution «$1»'],
    ['Water is $1 a week.', 'warning argument-substitution «$1»'],
    ['Bring a $5 note.', 'warning argument-substitution «$5»'],
    ['The total is in $B$1.', 'warning argument-substitution «$1»'],
    ['Query `WHERE row = $1`.', 'warning argument-substitution «$1»'],
    [fenced('bash', 'echo "$1"'), 'warning argument-substitution «$1»'],
    ['A greenhouse is $400.', 'info argument-substitution «$400»'],
    [fenced('markdown', 'Today: !`date`'), 'warning command-substitution «!`»'],
    ['Mark frost with `!` and rain with `~`.', 'info command-substitution «!`»'],
    ['Careful!`rake` first.', 'info command-substitution «!`»'],
  ])('%j', (body, mark) => {
    expect(marks(inClaude(body))).toEqual([mark]);
    expect(marks(inClaude(body), { hosts: ['codex'] })).not.toContain(mark);
  });

  test.each(['Plan a bed of $0 for $1.', 'A packet is \\$2.', 'Today: !`date`'])('%j is meant', (body) => {
    expect(report(inClaude(body))).toEqual([]);
  });

  test('in a skill that takes arguments, only what cannot be one is reported', () => {
    const hint = 'argument-hint: "<crop> <month>"';
    expect(marks(inClaude(fenced('bash', 'sow "$1"'), hint))).toEqual([]);
    expect(marks(inClaude(fenced('bash', "awk '{print $1}'"), hint))).toHaveLength(1);
  });
});

test.each([
  [500, []],
  [501, ['info']],
  [800, ['info']],
  [801, ['warning']],
])('a body of %i lines', (lines, levels) => {
  const file = `${sound()}\n${'Sow.\n'.repeat(lines)}`;
  for (const saved of [file, crlf(file)])
    expect(check(saved).map(({ severity }) => severity)).toEqual(levels);
});
