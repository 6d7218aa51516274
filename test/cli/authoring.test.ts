import fs from 'node:fs';
import path from 'node:path';
import { applyPatch } from 'diff';
import { describe, expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { fakeAgent } from '../support/fake-agent';
import { stubbedModel } from '../support/model';
import { answer, fail } from '../support/model-stub';
import { FILE, SHARP, SHOP, shopModel, TESTED_SHOP, TESTS, VAGUE } from '../support/shop';
import { folderOf, skillFile } from '../support/skills';

const json = ['--format', 'json'];

function project(files = {}) {
  const folder = folderOf(files);
  const cache = folderOf({});
  return {
    folder,
    cli: (...args: string[]) => skilldesk(folder, args, { SKILLDESK_CACHE_DIR: cache }),
    read: (file: string) => fs.readFileSync(path.join(folder, file), 'utf8'),
    has: (file: string) => fs.existsSync(path.join(folder, file)),
  };
}

const refusal = (text: string) => ({ exitCode: 2, stdout: '', stderr: expect.stringContaining(text) });

describe('new', () => {
  const TEA = { '.claude/skills/tea/SKILL.md': skillFile('tea', 'Brews tea.') };

  it('creates a Chinese skill that checks clean and passes its tests', async () => {
    const { cli } = project();
    const description = '统计一段文字的字数: 含标点。当用户询问字数时使用。';
    const flags = ['--script', 'node', '--description', description, '--query', '这段文字的字数是多少'];
    expect(JSON.parse((await cli('new', 'zi-shu', ...flags, ...json)).stdout)).toEqual({
      name: 'zi-shu',
      shape: 'executable',
      folder: 'skills/zi-shu',
      files: ['SKILL.md', 'main.js', 'tests/skilltest.yaml'].map((file) => `skills/zi-shu/${file}`),
    });
    expect((await cli('check')).stdout).toBe('Checked 1 skill: no problems.');
    expect((await cli('test')).stdout).toContain('2 passed');
  });

  it('goes beside the other skills, also from inside one, and never overwrites', async () => {
    const { cli, folder, read, has } = project(TEA);
    await skilldesk(path.join(folder, '.claude/skills/tea'), ['new', 'coffee']);
    expect(has('.claude/skills/coffee/SKILL.md')).toBe(true);
    expect(await cli('new', 'tea')).toMatchObject(refusal('already exists'));
    expect(read('.claude/skills/tea/SKILL.md')).toBe(TEA['.claude/skills/tea/SKILL.md']);
  });

  it.each([
    [['../out'], 'lowercase letters'],
    [['tea', '--in', 'more'], 'Another skill is named'],
    [['flow', '--steps', 'teaa'], 'Did you mean "tea"'],
    [['flow', '--steps', 'tea'], 'has no script'],
    [['flow', '--shape', 'instruction', '--script', 'node'], 'needs --shape executable'],
    [['--query', 'Brew coffee'], 'needs a model'],
  ])('refuses %j', async (args, text) => {
    const { cli, folder } = project(TEA);
    expect(await cli('new', ...args)).toMatchObject(refusal(text));
    expect(fs.readdirSync(folder)).toEqual(['.claude']);
    expect(fs.readdirSync(path.join(folder, '.claude/skills'))).toEqual(['tea']);
  });

  it('has a model name and describe a skill for a request', async () => {
    const { cli, read } = project(TEA);
    const { stub } = await stubbedModel((request) =>
      answer(request, { name: 'Brew Coffee', description: '煮咖啡。' }),
    );
    expect((await cli('new', '--query', '来杯咖啡', ...stub.flags)).exitCode).toBe(0);
    expect(read('.claude/skills/brew-coffee/SKILL.md')).toContain('description: 煮咖啡。');
    expect(read('.claude/skills/brew-coffee/tests/skilltest.yaml')).toContain('query: 来杯咖啡');
  });
});

describe('draft', () => {
  const drafts = (request) =>
    answer(request, {
      hits: ['我要退款'],
      nearMisses: [{ query: 'Where is my parcel?', rival: 'order-help' }],
    });

  it('shows a diff, writes it only on request, and adds no case twice', async () => {
    const { cli, read, has } = project(SHOP);
    const { stub } = await stubbedModel(drafts);
    const shown = JSON.parse((await cli('draft', 'shop-help', ...stub.flags, ...json)).stdout);
    expect(shown).toMatchObject({ skill: 'shop-help', files: [TESTS], written: false });
    expect(has('skills/shop-help/tests')).toBe(false);

    expect((await cli('draft', 'skills/shop-help', '--write', ...stub.flags)).stdout).toContain(
      `Wrote ${TESTS}.`,
    );
    expect(read(TESTS)).toBe(applyPatch('', shown.diff));
    expect(read(TESTS)).toContain('expect: order-help');
    const again = await cli('draft', 'shop-help', '--write', ...stub.flags, ...json);
    expect(JSON.parse(again.stdout)).toMatchObject({ cases: [], diff: '', written: false });
  });

  it.skipIf(process.platform === 'win32')('takes an agent as the model', async () => {
    const { folder, read } = project(SHOP);
    const home = folderOf({});
    const text = JSON.stringify({ hits: ['Refund me'], nearMisses: [] });
    const lines = [{ type: 'assistant', message: { content: [{ type: 'text', text }] } }, { type: 'result' }];
    fakeAgent(home, 'claude', lines, 0);
    const args = ['draft', 'shop-help', '--write', '--provider', 'claude-code'];
    const { stdout } = await skilldesk(folder, args, { PATH: home, HOME: home, TMPDIR: home });
    expect(stdout).toContain('Claude Code drafted 1 request');
    expect(read(TESTS)).toContain('query: Refund me');
  });

  it('says what is missing, and writes nothing when the model fails', async () => {
    const { cli, has } = project(SHOP);
    const { stub } = await stubbedModel(() => fail(401));
    expect(await cli('draft', 'shop-help')).toMatchObject(refusal('--provider'));
    expect(await cli('draft', './skills', ...stub.flags)).toMatchObject(refusal('is not one skill'));
    expect(await cli('draft', 'shop-help', '--write', ...stub.flags)).toMatchObject(refusal('API key'));
    expect(has(TESTS)).toBe(false);
  });
});

describe('improve', () => {
  const improve = ['improve', 'shop-help', '--runs', '1'];

  it('shows a diff, and on request changes only the description, keeping CRLF and the BOM', async () => {
    const saved = `\uFEFF${SHOP[FILE].replaceAll('\n', '\r\n')}`;
    const { cli, read } = project({ ...TESTED_SHOP, [FILE]: saved });
    const { stub } = await stubbedModel(shopModel([SHARP]));
    const shown = await cli(...improve, ...stub.flags);
    expect(shown.exitCode).toBe(0);
    expect(shown.stdout).toContain(`-description: ${VAGUE}\n+description: ${SHARP}\n`);
    expect(shown.stdout).toContain('After:  8 of 8 held-out cases');
    expect(read(FILE)).toBe(saved);

    const result = JSON.parse((await cli(...improve, '--write', ...stub.flags, ...json)).stdout);
    expect(result).toMatchObject({ kind: 'better', written: true, rewrites: [{ file: FILE, after: SHARP }] });
    expect(read(FILE)).toBe(saved.replace(VAGUE, SHARP));
    expect(applyPatch(saved, result.diff)).toBe(read(FILE));
  });

  it('still shows the diff when the file cannot be written', async () => {
    const { cli, folder } = project(TESTED_SHOP);
    fs.chmodSync(path.join(folder, FILE), 0o444);
    const { stub } = await stubbedModel(shopModel([SHARP]));
    const result = await cli(...improve, '--write', ...stub.flags);
    expect(result).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining(`+description: ${SHARP}`),
      stderr: expect.stringContaining('read-only'),
    });
    expect(result.stdout).not.toContain('add --write');
  });

  it('exits with 1 when no rewrite does better', async () => {
    const { cli, read } = project(TESTED_SHOP);
    const { stub } = await stubbedModel(shopModel([`${VAGUE} Always.`]));
    expect((await cli(...improve, '--write', ...stub.flags)).exitCode).toBe(1);
    expect(read(FILE)).toBe(SHOP[FILE]);
  });

  it('sends nothing for a plan, or with too few cases', async () => {
    const { stub } = await stubbedModel(shopModel([SHARP]));
    const { stdout } = await project(TESTED_SHOP).cli(...improve, '--plan', ...stub.flags, ...json);
    expect(JSON.parse(stdout).plan).toMatchObject({ training: 12, heldOut: 8 });
    expect(await project(SHOP).cli(...improve, ...stub.flags)).toMatchObject(
      refusal('skilldesk draft shop-help'),
    );
    expect(stub.requests).toEqual([]);
  });
});

describe('explain', () => {
  it("prints a rule's page, lists the rules, and suggests one for a typo", async () => {
    const { cli } = project();
    const page = fs.readFileSync(path.join(__dirname, '../../docs/rules/name-mismatch.md'), 'utf8');
    const { stdout } = await cli('explain', 'name-mismatch');
    expect(stdout).toContain('### Put right');
    expect(page).toContain(stdout);
    const { rules } = JSON.parse((await cli('explain', ...json)).stdout);
    expect(rules).toContainEqual(expect.objectContaining({ id: 'name-mismatch', group: 'Frontmatter' }));
    expect(await cli('explain', 'name-mismach')).toMatchObject(refusal('Did you mean "name-mismatch"?'));
  });
});
