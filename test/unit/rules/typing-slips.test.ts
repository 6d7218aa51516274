import { describe, expect, it } from 'vitest';
import { applyFix, check, crlf, described, FILE, frontmatter, marks, report, sound } from './support';

const parameter = (...lines: string[]) =>
  sound(
    'parameters:',
    '  type: object',
    '  properties:',
    '    unit:',
    '      description: 温度读数所用的计量单位',
    ...lines.map((line) => `      ${line}`),
  );

describe('a full-width comma', () => {
  it.each(['摄氏，华氏', '摄氏、华氏', '摄氏； 华氏'])('is named and replaced in [%s]', (items) => {
    const text = parameter(`enum: [${items}]`);
    expect(marks(text)).toEqual([`warning full-width-comma «${items}»`]);
    expect(applyFix({ [FILE]: text }, check(text)[0].fixes()[0])[FILE]).toBe(parameter('enum: [摄氏, 华氏]'));
  });

  it.each([
    ['["摄氏"，"华氏"]', 'yaml-syntax «，»', '["摄氏", "华氏"]'],
    ['["好，继续"、 "停止"]', 'yaml-syntax «、 »', '["好，继续", "停止"]'],
    ['[“摄氏”，“华氏”]', 'full-width-comma «“摄氏”，“华氏”»', '["摄氏", "华氏"]'],
    ['[“好，继续”, 停止]', 'full-width-comma «“好，继续”»', '["好，继续", 停止]'],
    ['【摄氏，华氏】', 'full-width-comma «【摄氏，华氏】»', '[摄氏, 华氏]'],
  ])('is repaired with the other marks in %s', (list, mark, repaired) => {
    const text = parameter(`enum: ${list}`);
    expect(marks(text)).toContainEqual(expect.stringContaining(mark));
    const finding = check(text).find(({ rule }) => mark.startsWith(rule));
    expect(applyFix({ [FILE]: text }, finding.fixes()[0])[FILE]).toBe(parameter(`enum: ${repaired}`));
  });

  it('is named between tools, but not in a command', () => {
    const text = sound('allowed-tools: Read，Grep、Bash(echo a，b)');
    expect(applyFix({ [FILE]: text }, check(text)[0].fixes()[0])[FILE]).toBe(
      sound('allowed-tools: Read, Grep, Bash(echo a，b)'),
    );
    expect(marks(sound('allowed-tools: Read, Bash(echo a，b)'))).toEqual([]);
  });

  it.each([
    ['tags: [a，@b，*c，#d]', 'tags: [a, "@b", "*c", "#d"]'],
    ['tags: [a，，b]', 'tags: [a, b]'],
    ['tags: 【@a，b(c,d)】', 'tags: ["@a", "b(c,d)"]'],
    ['tags: [“a\n  b”, c]', 'tags: ["a\n  b", c]'],
    ['allowed-tools: [Read，Bash(echo a，b)]', 'allowed-tools: [Read, Bash(echo a，b)]'],
    ['allowed-tools: 【Read，Bash(echo a，b)】', 'allowed-tools: [Read, Bash(echo a，b)]'],
    ['allowed-tools: mcp__maps__*，Read ，Grep', 'allowed-tools: mcp__maps__*, Read, Grep'],
  ])('is replaced in %j, and each item keeps its text', (before, after) => {
    const text = sound(before);
    const finding = check(text).find(({ rule }) => rule === 'full-width-comma');
    expect(applyFix({ [FILE]: text }, finding.fixes()[0])[FILE]).toBe(sound(after));
  });

  it.each([
    'allowed-tools: [Bash(echo a，b), Read]',
    'allowed-tools: Bash(echo a，b $(date))',
    'tags: [标准（含税，含运费）, 加急]',
    'tags: [，, 。]',
    'metadata:\n  required: 【必填】',
  ])('is no slip in %j', (line) => {
    expect(check(sound(line)).map(({ rule }) => rule)).not.toContain('full-width-comma');
  });

  it('is left alone in quotes and in prose', () => {
    expect(marks(parameter('enum: ["好，继续", 停止]', 'examples: [停止]'))).toEqual([]);
    expect(marks(parameter('type: string', 'examples: [你好，世界]'))).toEqual([]);
  });
});

describe('a key that runs on to a later colon', () => {
  it.each([
    ['description： 查询天气。用法: 当用户问天气时使用', '： '],
    ['description：查询天气。用法: 当用户问天气时使用', '：'],
    ['description:Gives the weather. Use when: asked about rain', ':'],
  ])('is named on its line: %s', (line, colon) => {
    const text = frontmatter('name: plan-bed', line);
    for (const saved of [text, crlf(text)])
      expect(check(saved)).toMatchObject([{ rule: 'yaml-syntax', severity: 'error', line: 3, text: colon }]);
  });

  it('is named below another key, without a claim that parsers reject it', () => {
    expect(report(sound('metadata:', '  note： 例如: 番茄'))).toEqual([
      expect.stringMatching(/^warning yaml-syntax «： » .*It has no effect/),
    ]);
  });

  it('may be meant, in quotes', () => {
    expect(marks(sound('metadata:', '  "note：一": 番茄'))).toEqual([]);
  });
});

it.each(['\u3000\u3000', '\u00A0\u00A0'])('names an indentation of %j that still parses', (spaces) => {
  const text = sound('metadata:', `${spaces}author: 张三`);
  expect(marks(text)).toEqual([`warning yaml-syntax «${spaces}»`]);
  expect(applyFix({ [FILE]: text }, check(text)[0].fixes()[0])[FILE]).toMatch(/metadata:\n +author: 张三/);
});

it.each([
  ['minimum: 7', 'maximum: 1', ['7']],
  ['minLength: 3', 'maxLength: 2', ['3']],
  ['exclusiveMinimum: 1', 'maximum: 1', ['1']],
  ['minimum: 1', 'maximum: 1', []],
])('bounds of %s and %s', (lower, upper, marked) => {
  expect(marks(parameter('type: number', lower, upper))).toEqual(
    marked.map((text) => `warning impossible-bounds «${text}»`),
  );
});

it.each([
  ['一款强大的智能助手，全方位赋能，高效便捷地提升效率，打造一站式解决方案。', true],
  ['专业、高效、智能的全能工具，为您提供优质服务。当用户需要时使用。', true],
  ['A powerful, intelligent, all-in-one solution that seamlessly boosts productivity.', true],
  ['賦能業務，打造閉環，全方位一站式智慧化解決方案', true],
  ['AI 赋能，降本增效，数字化转型抓手，沉淀方法论', true],
  ['业界领先的企业级专业平台，极致体验', true],
  ['起草企业数字化转型的路线图。', false],
  ['智能高效的一站式发票识别。当用户需要时使用。', false],
  ['审计智能合约。', false],
  ['Audits smart contracts.', false],
])('buzzwords: %s is vague: %s', (description, isVague) => {
  expect(check(described(description)).some(({ rule }) => rule === 'vague-description')).toBe(isVague);
});

it('names and quotes the items of a list that start with a sign that YAML reserves', () => {
  const text = parameter('enum: [unit, @Celsius, "a, @b, c", `F`, % rise]');
  expect(marks(text)).toEqual(['error yaml-syntax «@Celsius»']);
  expect(applyFix({ [FILE]: text }, check(text)[0].fixes()[0])[FILE]).toBe(
    parameter('enum: [unit, "@Celsius", "a, @b, c", "`F`", "% rise"]'),
  );
});

it.each([
  ["[it's, @a, bob's]", `[it's, "@a", bob's]`, true],
  ['[a, # or, @x, y\n  @b # last\n  ]', '[a, # or, @x, y\n  "@b" # last\n  ]', true],
  ["['a ${X}, b', ${Y}]", `['a \${X}, b', "\${Y}"]`, true],
  ['{a: @b}', '{a: "@b"}', true],
  ['[`git add, commit`, `x`]', '["`git add, commit`", "`x`"]', false],
  ['{a: 1, @b: 2, c: 3}', '{a: 1, "@b": 2, c: 3}', false],
  ['[@a，@b]', '["@a，@b"]', false],
  ['[Bash(tag, @x, y)]', '[Bash(tag, "@x", y)]', false],
  ['\n  - @types/node: ^20', '\n  - "@types/node: ^20"', false],
])('quotes %j as %j, unasked: %s', (before, after, isSafe) => {
  const text = sound(`tags: ${before}`);
  const [fix] = check(text)
    .find(({ rule }) => rule === 'yaml-syntax')
    .fixes();
  expect(applyFix({ [FILE]: text }, fix)[FILE]).toBe(sound(`tags: ${after}`));
  expect(fix.isSafe).toBe(isSafe);
});
