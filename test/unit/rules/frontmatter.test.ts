import { describe, expect, test } from 'vitest';
import {
  applyFix,
  check,
  crlf,
  described,
  DESCRIPTION,
  FILE,
  findingsOf,
  fixAll,
  frontmatter,
  marks,
  report,
  sound,
} from './support';

const WHEN = 'Use when the user asks what to sow.';
const IN_CLAUDE = '.claude/skills/plan-bed/SKILL.md';
const withKey = (written) => sound().replace('description: ', written);

describe('YAML that does not parse', () => {
  test.each([
    [
      'a colon in text',
      described('Plans a bed. Use when: sowing starts.'),
      ':',
      'takes a colon before a space',
    ],
    ['a colon on a wrapped line', described(`${DESCRIPTION}\n  Triggers: sow`), ':', 'takes a colon'],
    ['a colon in a tool pattern', sound('allowed-tools: Bash(git commit: *)'), ':', 'takes a colon'],
    ['a leading @', described(`@garden plans a bed. ${WHEN}`), '@', 'cannot start with @'],
    ['a leading backtick', described(`\`bed\` plans a bed. ${WHEN}`), '`', 'cannot start with `'],
    ['leading emphasis', described(`**Plans** a bed. ${WHEN}`), '*', 'cannot start with *'],
    ['a glob', sound('paths: **/*.csv'), '*', 'cannot start with *'],
    ['a leading tag in brackets', described(`[Beta] Plans a bed. ${WHEN}`), '[', 'start of a list'],
    ['two bracketed hints', sound('argument-hint: [crop] [month]'), '[', 'start of a list'],
    ['a leading quotation', described(`"Raised" bed planner. ${WHEN}`), '"', 'ends before the value does'],
    ['an apostrophe in single quotes', described(`'Plans a child's bed. ${WHEN}'`), "'", 'Write it twice'],
    ['quotes in quotes', described(`"Plans a "raised" bed. ${WHEN}"`), '"', 'backslash before it'],
    ['an unknown escape', described(`"Reads C:\\gardens. ${WHEN}"`), '\\g', 'no such escape'],
    ['text beside >', described(`> Plans a bed. ${WHEN}`), '>', 'same line as ">"'],
    ['an unindented second line', described(`Plans a bed.\n${WHEN}`), WHEN, 'is not indented'],
    ['a tab', sound('metadata:', '\tplot: north'), '\t', 'indented with a tab'],
    ['a full-width colon', withKey('description：'), '：', 'full-width colon'],
    ['a non-breaking space', withKey('description:\u00A0'), ':\u00A0', 'No ordinary space'],
    ['no space', withKey('description:'), ':', 'No ordinary space'],
    ['an equals sign', withKey('description = '), ' = ', 'YAML has no "="'],
  ])('%s is named once, and fixed', (_, file, text, words) => {
    for (const saved of [file, crlf(file)]) {
      expect(check(saved)).toMatchObject([
        { rule: 'yaml-syntax', text, message: expect.stringContaining(words) },
      ]);
      expect(report(fixAll({ [FILE]: saved }))).toEqual([]);
    }
  });

  test('is an error only where a target host suffers', () => {
    const file = sound('argument-hint: [crop] [month]');
    expect(report(file)[0]).toMatch(/^error .* OpenCode drops this skill\./);
    expect(report(file, { hosts: ['codex'] })[0]).toMatch(/^warning .* Strict parsers and validators reject/);
  });

  test('a merge conflict is one finding', () => {
    const file = sound('<<<<<<< ours', 'license: MIT', '=======', 'license: ISC', '>>>>>>> theirs');
    expect(marks(file)).toEqual(['error yaml-syntax «<<<<<<< ours»']);
  });
});

describe('YAML that means something else', () => {
  test.each([
    [described(`Plans bed #4. ${WHEN}`), `error yaml-cuts-text «#4. ${WHEN}»`],
    [described(`#1 bed planner. ${WHEN}`), `error yaml-cuts-text «#1 bed planner. ${WHEN}»`],
    [described(`&co bed planner. ${WHEN}`), 'error yaml-cuts-text «&co»'],
    [described(`!Always plans a bed. ${WHEN}`), 'error yaml-cuts-text «!Always»'],
    [described(`${DESCRIPTION} # of rows is asked`), 'info yaml-cuts-text «# of rows is asked»'],
    [described(`"Reads C:\\temp for a plan. ${WHEN}"`), 'warning yaml-cuts-text «\\t»'],
    [described(`Plans a bed --- by row. ${WHEN}`), 'error dashes-in-frontmatter «---»'],
    [described(`|\n  Plans a bed.\n  ---\n  ${WHEN}`), 'error dashes-in-frontmatter «---»'],
    [described('42'), 'error value-type «42»'],
    [sound('argument-hint: [crop]'), 'warning value-type «[crop]»'],
    [sound('version: 2.10'), 'warning value-type «2.10»'],
    [sound('metadata: north plot'), 'error value-type «north plot»'],
    [sound('user-invocable: "false"'), 'warning value-type «"false"»'],
    [sound('license: MIT', 'license: ISC'), 'error repeated-key «license»'],
    [described(`Plans a\u001B bed. ${WHEN}`), 'error hidden-character «\u001B»'],
    [described(`Plans a\u200B bed. ${WHEN}`), 'warning hidden-character «\u200B»'],
    [described(`Plans a bed.\u{E0068}\u{E0069} ${WHEN}`), 'warning hidden-character «\u{E0068}\u{E0069}»'],
    [sound('user-invokable: false'), 'warning misspelt-key «user-invokable»'],
    [withKey('Description: '), 'error misspelt-key «Description»'],
  ])('%j', (file, mark) => {
    expect(marks(file)).toEqual([mark]);
    expect(marks(crlf(file))).toEqual([mark]);
  });

  test('the fix for a cut keeps all of the text', () => {
    const fixed = fixAll({ [FILE]: described(`Plans "bed" #4. ${WHEN}  # reviewed`) });
    expect(fixed[FILE]).toBe(described(`'Plans "bed" #4. ${WHEN}'  # reviewed`));
  });

  test('a date is reported on its value, although it is text to our own parser', () => {
    expect(marks(described('2031-04-01'))).toContain('error host-misreads «2031-04-01»');
  });
});

test.each([
  ['C#, a URL and a time', described(`Plans a bed in C#, as at https://example.com/#beds by 10:30. ${WHEN}`)],
  ['quoted specials', described(`"Plans bed #4: by row. ${WHEN}"`)],
  ['a literal block', described(`|\n  Plans bed #4: by row.\n  ${WHEN}`)],
  ['a folded block', described(`>-\n  Plans a bed.\n  ${WHEN}`)],
  ['text on the next line', described(`\n  Plans a bed.\n  ${WHEN}`)],
  ['a comment set apart', described(`${DESCRIPTION}  # reviewed`)],
  ['emoji with joiners and tags', described(`Plans a bed 👩‍🌾 🏴󠁧󠁢󠁳󠁣󠁴󠁿. ${WHEN}`)],
  ['a lone angle bracket', described(`Plans a bed, seed -> row. ${WHEN}`)],
  ["a team's own keys", sound('owner: allotment', 'tags: [soil]', 'mode: quick', 'metadata: { a: b }')],
  ['anchors', sound('first: &plot north', 'second: *plot')],
  ['rules in the body', `${sound()}\n---\n\nname: other\n\n---\n`],
  ['no final newline', sound().trimEnd()],
])('%s gets no finding', (_, file) => {
  expect(report(file)).toEqual([]);
});

describe('fences', () => {
  test.each([
    [`\n${sound()}`, 'does not start at the very top'],
    [`<!-- generated -->\n${sound()}`, 'does not start at the very top'],
    [`<!--\n generated\n-->\n${sound()}`, 'does not start at the very top'],
    [`\`\`\`markdown\n${sound()}\`\`\`\n`, 'does not start at the very top'],
    [`\u200B${sound()}`, 'An invisible character (U+200B) stands before'],
    [`\uFEFF${sound()}`, 'starts with a byte order mark. Codex drops this skill.'],
    [sound().replaceAll('---', '—'), 'first line is not exactly ---'],
    [sound().replace(/---\n$/, '...\n\nSow.\n'), 'No line of exactly --- closes'],
    [sound().replaceAll('\n', '\r'), 'carriage return alone'],
    ['+++\nname = "plan-bed"\n+++\n', 'is not YAML'],
    ['', 'has no frontmatter'],
  ])('%j is one error', (file, words) => {
    expect(check(file)).toMatchObject([
      { severity: 'error', line: 1, message: expect.stringContaining(words) },
    ]);
  });

  test('a title above the frontmatter is moved below it', () => {
    expect(fixAll({ [FILE]: `# Beds\n${sound()}` })[FILE]).toBe(`${sound()}\n# Beds\n`);
  });

  test('JavaScript frontmatter is not run', () => {
    const findings = check('---js\n{ name: (globalThis.frontmatterRan = true) }\n---\n');
    expect(findings).toMatchObject([{ rule: 'missing-frontmatter' }]);
    expect(globalThis).not.toHaveProperty('frontmatterRan');
  });
});

describe('names and places', () => {
  const named = (name, folder = name) => ({
    [`${folder}/SKILL.md`]: frontmatter(`name: ${name}`, `description: ${DESCRIPTION}`),
  });

  test.each([
    [named('plan_bed'), 'warning name-format «plan_bed»'],
    [named('plan--bed'), 'warning name-format «plan--bed»'],
    [named('garden:plan-bed', 'plan-bed'), 'warning name-format «garden:plan-bed»'],
    [named('b'.repeat(65)), `error name-format «${'b'.repeat(65)}»`],
    [named('菜畦'), 'info name-format «菜畦»'],
    [named('claude-gardener'), 'info name-format «claude-gardener»'],
    [named('plan-bed', 'Plan-Bed'), 'warning name-mismatch «plan-bed»'],
    [{ [FILE]: frontmatter(`description: ${DESCRIPTION}`) }, 'error missing-name «---»'],
    [{ [FILE]: described('""') }, 'error missing-description «""»'],
  ])('%j', (files, mark) => {
    expect(marks(files)).toEqual([mark]);
  });

  test.each([
    ['plan-bed/Skill.md', 'file-name', FILE],
    ['.claude/skills/plan-bed/SKILL.md.txt', 'file-name', IN_CLAUDE],
    ['.claude/skills/plan-bed.md', 'file-name', IN_CLAUDE],
    ['.claude/skills/garden/plan-bed/SKILL.md', 'skill-location', IN_CLAUDE],
    ['.claude/skill/plan-bed/SKILL.md', 'skill-location', IN_CLAUDE],
    ['.claude/plan-bed/SKILL.md', 'skill-location', IN_CLAUDE],
  ])('%s is moved by a quick fix, but not by fix-all', (file, rule, moved) => {
    const files = { [file]: sound() };
    const findings = check(files);
    expect(findings).toMatchObject([{ rule }]);
    expect(applyFix(files, findings[0].fixes()[0])).toEqual({ [moved]: sound() });
    expect(fixAll(files)).toEqual(files);
  });

  test('a category folder is fine where every reader searches deep', () => {
    expect(report({ '.codex/skills/garden/plan-bed/SKILL.md': sound() })).toEqual([]);
  });

  test("a README among a host's skills is no skill", () => {
    expect(report({ '.claude/skills/README.md': '# Skills\n', [IN_CLAUDE]: sound() })).toEqual([]);
  });
});

test.each([
  ['Triggers: "sow", "plant"'],
  ['Use for: beds: any size', 'and pots.'],
  ['触发词："播种"'],
  ['and what to plant'],
])('the line %s is put back into the block above it', (...slipped) => {
  const block = ['    Plans a bed.', '', '    Use when asked what to sow'];
  const files = { [FILE]: described('|', ...block, ...slipped, 'license: MIT') };
  const [finding, ...others] = findingsOf('yaml-syntax', files);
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

test('a value that asks for the default is harmless, and one that asks for more is not', () => {
  expect(marks(sound('context: inherit', 'effort: default'))).toEqual([]);
  expect(marks(sound('context: isolated'))).toEqual(['warning invalid-value «isolated»']);
});
