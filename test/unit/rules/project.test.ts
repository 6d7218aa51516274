import { describe, expect, test } from 'vitest';
import { silencingFixes } from '../../../server/src/rules/silence';
import { registryOf, skillFile } from '../../support/skills';
import { applyFix, check, crlf, described, FILE, findingsOf, marks, report, sound } from './support';

const configured = (config, file = sound()) => ({ [FILE]: file, 'skilldesk.yaml': config });
const HINT = sound('argument-hint: [crop]');

describe('silencing', () => {
  const FAULTS = {
    'a key': HINT,
    'a line of folded text': described('>\n  Plans a bed\n  of <crop>. Use when sowing.'),
    'a link': `${sound()}\nSee [soil](soil.md).\n`,
    'a line of code': `${sound()}\n\`\`\`sh\nls\npython scripts/sow.py\n\`\`\`\n`,
    'a file with CRLF': crlf(HINT),
  };

  test.each(Object.entries(FAULTS))('%s can be silenced in three ways', (_, file) => {
    const files = { [FILE]: file };
    const fixes = silencingFixes(registryOf(files), check(files)[0]);
    expect(fixes.map(({ title }) => title.replace(/.* for /, ''))).toEqual([
      'this line',
      'this skill',
      'the workspace',
    ]);
    for (const fix of fixes) expect(report(applyFix(files, fix))).toEqual([]);
  });

  test('a comment silences only the rules that it names, on its own line', () => {
    const body = '<!-- skilldesk-ignore body-size, broken-reference -->\n[a](a.md)\n[b](b.md)\n';
    expect(marks(`${sound()}\n${body}`)).toEqual(['warning broken-reference «b.md»']);
    expect(marks(sound('argument-hint: [crop] # skilldesk-ignore value-type'))).toEqual([]);
    expect(marks(sound('argument-hint: [crop] # skilldesk-ignore value'))).toHaveLength(1);
  });

  test("a skill's level beats the workspace's, and leaves other skills alone", () => {
    const config = 'rules: { value-type: error }\nskills: { plan-bed: { rules: { value-type: info } } }\n';
    const other = skillFile(
      'test-soil',
      'Reads a soil sample. Use when acidity is in doubt.',
      'argument-hint: [depth]',
    );
    expect(marks({ ...configured(config, HINT), 'test-soil/SKILL.md': other })).toEqual([
      'info value-type «[crop]»',
      'error value-type «[depth]»',
    ]);
  });
});

test.each([
  ['descriptionTokens: 5', 'description-tokens'],
  ['whenToUseCharacters: 10', 'late-when-to-use'],
  ['bodyLines: 2', 'body-size'],
  ['bodyLinesMax: 2', 'body-size'],
  ['bodyTokens: 2', 'body-size'],
  ['contextTokens: 1000', 'listing-budget'],
])('the limit %s is obeyed', (limit, rule) => {
  const file = `${sound()}\nDig.\nSow.\nWater.\n`;
  expect(check(file)).toEqual([]);
  const findings = check(configured(`limits: { ${limit} }\n`, file));
  expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule]);
});

test.each([
  ['host: [codex]', 'warning invalid-config «host»'],
  ['hosts: [kodex]', 'warning invalid-config «kodex»'],
  ['rules: { body-siz: off }', 'warning invalid-config «body-siz»'],
  ['rules: { body-size: loud }', 'warning invalid-config «loud»'],
  ['limits: { bodyLines: many }', 'warning invalid-config «many»'],
  ['hosts: [codex', 'error yaml-syntax «[codex»'],
])('skilldesk.yaml with %j', (config, mark) => {
  expect(marks(configured(config))).toEqual([mark]);
});

test.each([
  ['tests/skilltest.yaml', 'routing:\n  - query: Prune it\n    expect: prune-tree\n', 'prune-tree'],
  ['tests/skilltest.yaml', 'routing:\n  - query: Help: what now\n', ':'],
  ['tests/skilltest.yaml', 'routing:\n  - query: What goes in bed #4?\n', '#4?'],
  ['eval_set.json', '[{ "query": "Sow", "should_trigger": "maybe" }]', '"maybe"'],
  ['evals/evals.json', '{ "evals": [{ "prompt": "Sow" },] }', ','],
])('%s with %j', (file, content, text) => {
  expect(marks({ [FILE]: sound(), [`plan-bed/${file}`]: content })).toEqual([
    `warning invalid-test «${text}»`,
  ]);
});

describe('skills together', () => {
  const namesake = described('Orders a mattress. Use when a bedroom is furnished.');

  test('of two namesakes, each is told who wins', () => {
    const findings = check({ [`.agents/skills/${FILE}`]: sound(), [`.gemini/skills/${FILE}`]: namesake });
    expect(findings.filter(({ rule }) => rule === 'duplicate-name').map(({ message }) => message)).toEqual([
      expect.stringContaining('In Gemini CLI, this one wins'),
      expect.stringContaining('In Gemini CLI, the other one wins'),
    ]);
  });

  test('copies, and namesakes that no host sees together, are fine', () => {
    expect(report({ [`.agents/skills/${FILE}`]: sound(), [`.claude/skills/${FILE}`]: sound() })).toEqual([]);
    expect(report({ [`.gemini/skills/${FILE}`]: sound(), [`.claude/skills/${FILE}`]: namesake })).toEqual([]);
  });

  test.each([
    ['.claude/skills', 45, 'warning'],
    ['.claude/skills', 25, 'info'],
    ['skills', 25, 'info'],
  ])('a listing over budget in %s of %d skills is one %s', (folder, length, severity) => {
    const files = Array.from({ length }, (_, at) => [
      `${folder}/s${at}/SKILL.md`,
      skillFile(`s${at}`, `Use when ${`crop${at} `.repeat(15)}is sown.`),
    ]);
    expect(findingsOf('listing-budget', Object.fromEntries(files))).toMatchObject([
      {
        severity,
        message: expect.stringMatching(/of Claude Code.* lists \d+ skills without a description: s\d+/),
      },
    ]);
  });
});

describe('input past a limit is refused with one error, for that file alone', () => {
  const aliases = [...'bcdefgh'].map((key, at) => `${key}: &${key} [${Array(9).fill(`*${'abcdefg'[at]}`)}]`);

  test.each([
    ['size', sound() + 'x'.repeat(3e6), 'larger than 2 MiB'],
    ['aliases', sound('a: &a [x]', ...aliases), 'aliases expand'],
    ['nesting', sound(`a: ${'['.repeat(500)}${']'.repeat(500)}`), 'nested more than 100'],
    ['Latin-1', Buffer.from(described('Plans a café bed.'), 'latin1'), 'not UTF-8'],
    ['UTF-16', Buffer.from(`\uFEFF${sound()}`, 'utf16le'), 'not UTF-8'],
  ])('%s', (_, content, words) => {
    const other = skillFile('test-soil', 'Reads a soil sample. Use when acidity is in doubt.');
    expect(check({ [FILE]: content, 'test-soil/SKILL.md': other })).toMatchObject([
      { file: FILE, severity: 'error', message: expect.stringContaining(words) },
    ]);
  });
});

describe('a file as it was saved or pasted', () => {
  const CONFIG = '# Ours\nlimits:\n  descriptionTokens: 5\n';

  test('is read with carriage returns alone', () => {
    expect(marks(configured(CONFIG.replaceAll('\n', '\r')))).toEqual(marks(configured(CONFIG)));
    expect(marks(configured(CONFIG))).toEqual([expect.stringContaining('description-tokens')]);
  });

  test.each([
    ['skilldesk.yaml', `\`\`\`yaml\n${CONFIG}\`\`\`\n`, /code fence/],
    ['plan-bed/manifest.json', '```json\n{ "id": "plan-bed" }\n```\n', /code fences/],
    ['skilldesk.yaml', 'Our settings\nhosts: [codex]\n', /make it a comment/],
    ['skilldesk.yaml', 'hosts:\n  - codex\n  -\u00A0spec\n', /space follows this dash/],
  ])('%s names the cause: %j', (file, text, cause) => {
    expect(report({ [FILE]: sound(), [file]: text })).toEqual([expect.stringMatching(cause)]);
  });
});

test('a mapping of tests that matches no file is reported', () => {
  const findings = marks({
    'skills/plan-bed/SKILL.md': '---\nname: plan-bed\ndescription: Plans a bed. Use when sowing.\n---\n',
    'qa/a.csv': 'query,should_trigger\nPlan my bed,yes\n',
    'skilldesk.yaml': 'tests:\n  - files: [qa/*.csv, old/*.csv]\n  - files: moved/*.csv\n',
  });
  expect(findings).toEqual(['warning invalid-config «moved/*.csv»']);
});
