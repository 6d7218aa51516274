import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../../server/src/hosts/ids';
import { loadAs } from '../../../server/src/hosts/load';
import { agreedFrontmatter } from '../../../server/src/hosts/parsers/agreed';
import { parseAsClaudeCode } from '../../../server/src/hosts/parsers/claude-code';
import { parseAsCodex } from '../../../server/src/hosts/parsers/codex';
import { parseAsGemini } from '../../../server/src/hosts/parsers/gemini-cli';
import { parseAsOpenCode } from '../../../server/src/hosts/parsers/opencode';
import { describeAbsence } from '../../../server/src/hosts/sentences';
import { answersTo, filesOf, readForms } from '../../conformance/forms';
import { predict } from '../../conformance/prediction';
import { PROGRAM_IDS } from '../../conformance/sandbox';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const skillOf = (text) => registryOf({ 'tea/SKILL.md': text }).skills[0];

describe('what the real programs were recorded to do', () => {
  const forms = readForms();
  const registry = registryOf(filesOf(forms, 'skills'));

  // Qwen Code and OpenClaw name no file, so a form with a name of its own has no answer from them.
  test.each([...PROGRAM_IDS, 'qwen-code', 'openclaw'])(
    '%s agrees on every form but those marked as unmodelled',
    (host) => {
      const predicted = answersTo(forms, predict(registry, ROOT, host));
      const wrong = forms.filter(
        (form, position) => host in form && !isDeepStrictEqual(form[host], predicted[position]),
      );
      expect(wrong).toEqual(forms.filter((form) => form.unmodelled?.includes(host)));
      expect(wrong.length / forms.length).toBeLessThan(0.02);
    },
  );
});

describe('causes', () => {
  const withKey = (line) => skillFile('tea', 'Brews tea.', line);

  test.each([
    ['codex', `\uFEFF${withKey('')}`, { cause: 'byte-order-mark' }],
    ['codex', withKey('name: again'), { cause: 'repeated-key', key: 'name' }],
    ['codex', withKey('metadata: none'), { cause: 'metadata-not-map' }],
    ['codex', '---\nname: tea\ndescription: Brews tea.\n', { cause: 'unclosed-frontmatter' }],
    ['codex', Buffer.from(skillFile('tea', 'Brews thé.'), 'latin1'), { cause: 'not-utf8' }],
    ['opencode', withKey('license: MIT\nlicense: BSD'), { cause: 'repeated-key', key: 'license' }],
    ['opencode', skillFile('404', 'Brews tea.'), { cause: 'name-not-text' }],
    ['opencode', '---\nname: tea\n---\n', { status: 'hidden', cause: 'no-description' }],
    ['claude-code', withKey('note: "open'), { description: 'Follow the steps.', fallback: 'invalid-yaml' }],
    ['claude-code', withKey('paths: src/**'), { status: 'hidden', cause: 'path-scoped' }],
    ['claude-code', skillFile('tea', 'Brews tea.', '', 'x'.repeat(1_000_000)), { cause: 'too-large' }],
    ['gemini-cli', withKey(`deep: ${'['.repeat(200)}${']'.repeat(200)}`), { cause: 'unreadable' }],
    ['claude-api', withKey('version: 1.0.0'), { cause: 'unknown-key', key: 'version' }],
    ['claude-api', skillFile('claude-tea', 'Brews tea.'), { cause: 'name-not-allowed' }],
    ['claude-api', skillFile('tea', 'Brews <b>tea</b>.'), { cause: 'description-has-tag' }],
    ['claude-api', skillFile('tea', '🍵'.repeat(1024)), { status: 'loaded' }],
    ['copilot', skillFile('other', 'Brews <b>tea</b>.'), { name: 'tea', offered: 'Brews tea.' }],
    ['copilot', skillFile('tea', '🍵'.repeat(513)), { remainder: '🍵' }],
    ['copilot-cli', withKey('argument-hint: [a]'), { cause: 'wrong-type', key: 'argument-hint' }],
    ['copilot-cli', withKey('user-invocable: "true"'), { cause: 'wrong-type', key: 'user-invocable' }],
    ['copilot-cli', skillFile('tea', 'Brews tea: green.'), { cause: 'invalid-yaml' }],
    ['copilot-cli', skillFile('tea', '🍵'.repeat(512)), { status: 'loaded' }],
    ['copilot-cli', skillFile('tea', '🍵'.repeat(513)), { cause: 'description-too-long' }],
    ['qwen-code', withKey('paths: src/**'), { cause: 'wrong-type', key: 'paths' }],
    ['openclaw', skillFile('tea', 'Brews tea: green.'), { description: 'Brews tea: green.' }],
    ['antigravity', '---\ndescription: Brews tea.\n---\n', { status: 'loaded', name: 'tea' }],
    ['kiro', '---\ndescription: Brews tea.\n---\n', { cause: 'no-name' }],
    ['trae', '---\nname: tea\n---\n', { cause: 'no-description' }],
    ['cursor', withKey('disable-model-invocation: true'), { status: 'hidden' }],
    ['custom', withKey('enabled: false'), { status: 'hidden', cause: 'disabled' }],
  ])('%s, case %#', (host, text, expected) => {
    expect(loadAs(skillOf(text), host)).toMatchObject(expected);
  });

  test('a sentence says who is hurt and how', () => {
    expect(describeAbsence('codex', loadAs(skillOf(`\uFEFF${withKey('')}`), 'codex'))).toBe(
      'Codex drops this skill: the file starts with a byte order mark.',
    );
  });
});

test.each(['js', 'javascript', 'JS', ' JavaScript'])('frontmatter marked ---%s is never run', (language) => {
  const skill = skillOf(`---${language}\n{ name: "tea", description: (globalThis.hasRun = "Yes") }\n---\n`);
  expect(loadAs(skill, 'opencode')).toMatchObject({ cause: 'script-frontmatter' });
  expect(globalThis.hasRun).toBeUndefined();
});

test.each([
  skillFile('tea', 'Brews green-* teas (>60 degrees).', 'allowed-tools: Bash(git:*)'),
  skillFile('tea', '>-\n  泡茶。', 'metadata:\n  version: "1.0"').replaceAll('\n', '\r\n'),
  '---\ndescription: Brews tea.\n---\n',
])("ordinary frontmatter needs no host's parser, case %#", (text) => {
  expect(agreedFrontmatter(skillOf(text))?.fields.description).toMatch(/^(Brews|泡茶)/);
});

describe('any frontmatter', () => {
  const words = [
    'tea',
    'Brews',
    '茶',
    ' ',
    ' ',
    '.',
    '1',
    'true',
    '2024-01-02',
    '1:30',
    '\n  ',
    '\n',
    '\t',
    '---',
  ];
  const marks = [
    ': ',
    ' #',
    '"',
    "'",
    '[',
    ']',
    '{',
    '}',
    ',',
    '>\n  ',
    '|-\n  ',
    '- ',
    '*',
    '&',
    '!',
    '\\',
    '@',
    '>6',
    ':*',
    '-*',
  ];
  const piece = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...words) }, fc.constantFrom(...marks));
  const value = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''));
  // Most random values are broken YAML, which never takes the shortcut.
  const prose = value.map((rest) => `Brews ${rest}`);
  const key = fc.constantFrom('metadata', 'metadata:\n  tags', 'argument-hint', 'license');
  const text = fc
    .tuple(fc.oneof(value, prose), key, fc.oneof(value, prose), fc.constantFrom('\n', '\r\n'))
    .map(([description, name, more, end]) =>
      skillFile('tea', description, `${name}: ${more}`).replaceAll('\n', end),
    );

  test('takes the shortcut only where all four parsers would read the same', () => {
    let shortcuts = 0;
    const property = fc.property(text, (written) => {
      const skill = skillOf(written);
      const agreed = agreedFrontmatter(skill);
      if (!agreed) return;
      shortcuts++;
      for (const parse of [parseAsClaudeCode, parseAsCodex, parseAsGemini, parseAsOpenCode])
        expect(parse(skill).fields?.description.trim(), parse.name).toBe(agreed.fields.description.trim());
    });
    fc.assert(property, { numRuns: 1000 });
    expect(shortcuts).toBeGreaterThan(100);
  });

  test('gives each host an answer, and a sentence where it is no', () => {
    const property = fc.property(text, fc.constantFrom(...HOST_IDS), (written, host) => {
      const loading = loadAs(skillOf(written), host);
      expect(loading.status === 'loaded' ? loading.name : describeAbsence(host, loading)).toMatch(
        /^tea$|: .+\.$/,
      );
    });
    fc.assert(property, { numRuns: 500 });
  });
});
