import { describe, expect, test } from 'vitest';
import { check, crlf, fenced, marks, report, sound } from './support';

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

test.each([
  [[], 'info'],
  [['argument-hint: bed'], 'warning'],
])("a price in a plugin's skill with %j is %s", (lines, level) => {
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    'skills/plan-bed/SKILL.md': `${sound(...lines)}Seed costs $2.50.\n`,
  };
  expect(marks(files)).toContain(`${level} argument-substitution «$2»`);
});
