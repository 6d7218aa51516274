import { describe, expect, test, vi } from 'vitest';
import type { MemoryWorkspace } from '../../../server/src/base/memory';
import { Checker } from '../../../server/src/rules/checker';
import { registryOf, ROOT } from '../../support/skills';
import { FILE, findingsOf, levelsOf, marksOf, sound } from './support';

const TOKEN = ['ghp', 'k3Jq8ZpL0vXr7TnB2mWc9YhD4sFg6AeU1oIx'].join('_');

describe('every text file', () => {
  test('is searched for secrets, unless git ignores it', () => {
    const files = {
      [FILE]: `${sound()}Token ${TOKEN}, not ghp_${'x'.repeat(36)} or postgres://app:secret@db/beds.`,
      'plan-bed/config/ci.toml': `token = "${TOKEN}"`,
      'plan-bed/.env': `TOKEN=${TOKEN}`,
      '.gitignore': '.env',
    };
    const found = findingsOf('secret-in-file', files);
    expect(found.map(({ file, text }) => [file, text])).toEqual([
      [FILE, TOKEN],
      ['plan-bed/config/ci.toml', TOKEN],
    ]);
    expect(found[0].message).not.toContain(TOKEN);
  });

  test.each([
    ['a\u202Eb', ['warning \u202E']],
    ['a\u{E0068}\u{E0069}', ['warning \u{E0068}\u{E0069}']],
    ['👩\u200D🌾 ☀\uFE0F \u001B[0m 🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}', []],
  ])('is searched for invisible characters: %j', (text, expected) => {
    expect(marksOf('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.py': `# ${text}` })).toEqual(
      expected,
    );
  });

  test('is read again only when it has changed', () => {
    const notes = `${ROOT}/plan-bed/notes.txt`;
    const registry = registryOf({ [FILE]: sound(), 'plan-bed/notes.txt': 'Nothing.' });
    const workspace = registry.workspace as MemoryWorkspace;
    const checker = new Checker(registry);
    expect(checker.checkAll()).toEqual([]);
    const read = vi.spyOn(workspace, 'read');
    registry.edited(`${ROOT}/${FILE}`);
    registry.refresh([`${ROOT}/${FILE}`]);
    checker.checkAll();
    expect(read).not.toHaveBeenCalledWith(notes);
    workspace.write(notes, TOKEN);
    registry.edited(notes);
    expect(checker.checkAll()).toMatchObject([{ rule: 'secret-in-file' }]);
    workspace.write(notes, 'Nothing.');
    registry.refresh([`${ROOT}/plan-bed`]);
    expect(checker.checkAll()).toEqual([]);
  });
});

test.each([
  ['text.lstrip("\uFEFF")', 'info'],
  ['mark = "a\u200Bb"  # a zero-width space', 'info'],
  ['role = "ad\u200Bmin"', 'warning'],
  ['mark = "\u202E"', 'warning'],
])('the invisible character in %j is %s', (code, level) => {
  expect(levelsOf('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.py': code })).toEqual([level]);
});

test('a zero-width space that guards a fence is info', () => {
  expect(levelsOf('hidden-character', `${sound()}\n\`\`\`md\n\`\`\`\u200B\n\`\`\`\n`)).toEqual(['info']);
});

test.each([
  ['EXAMPLEKEY', []],
  ['w8Rt2mQx7L', ['warning']],
])('an AWS key that ends in %s gets %j', (end, expected) => {
  const line = ['aws_secret_access_key', `k4Vn8sTq2WbZ7/cY3hJ9dLp5RfG6uM${end}`].join(' = ');
  expect(levelsOf('secret-in-file', `${sound()}\n${line}\n`)).toEqual(expected);
});

test.each([
  ['xxx-xxx', []],
  ['4821-k4Vn8sTq2WbZ7cY3hJ9d', ['warning']],
])('a Slack token that ends in %s gets %j', (end, expected) => {
  const line = `Build 7Qm2xR8tLw4Zk9Vb: ${['xoxb', end].join('-')}`;
  expect(levelsOf('secret-in-file', `${sound()}\n${line}\n`)).toEqual(expected);
});

test.each([
  ['/** Skips /* this *\u200B/ part. */', []],
  ['const so\u200Bil = 1;', ['warning']],
])('the script %j gives %j', (code, expected) => {
  expect(levelsOf('hidden-character', { [FILE]: sound(), 'plan-bed/scripts/a.js': code })).toEqual(expected);
});
