import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesInOtherEncodings } from '../../../server/src/editing/mentions';
import { referencesTo } from '../../../server/src/editing/references';
import { renameSkill } from '../../../server/src/editing/rename';
import { withoutGuesses } from '../../../server/src/base/change';
import { applyEdits } from '../../../server/src/base/source';
import { folderOf, registryAt, registryOf, ROOT, skillFile } from '../../support/skills';
import { placeOf } from './fixture';

/** Every file after the skill in that folder, or else the first of that name, is renamed. */
function renamed(files, from, to, choose = withoutGuesses) {
  const registry = registryOf(files);
  const { workspace } = registry;
  const skill = registry.skills.find(({ folder }) => folder === `${ROOT}/${from}`) ?? registry.named(from)[0];
  for (const change of choose(renameSkill(registry, skill, to))) {
    if (change.kind === 'move') workspace.move(change.from, change.to);
    else workspace.write(change.source.path, applyEdits(change.source.text, change.edits));
  }
  return Object.fromEntries(
    workspace.pathsUnder(ROOT).map((path) => [path.slice(ROOT.length + 1), workspace.read(path).text]),
  );
}

const project = (name: string) => ({
  [`skills/${name}/SKILL.md`]: skillFile(
    `"${name}" # kept`,
    'Reads pages.',
    '',
    `# ${name}\n\nType /${name}.\n`,
  ).replaceAll('\n', '\r\n'),
  [`skills/${name}/manifest.json`]: `{"id": "${name}", "name": "Reader"}`,
  [`skills/${name}/evals/evals.json`]: `{"skill_name": "${name}", "evals": []}`,
  [`evals/${name}/trigger_tests.yaml`]: `skill: ${name}\nshould_trigger_prompts: [Read it]`,
  'skills/digest/SKILL.md': skillFile(
    'digest',
    `Sums up. For one page use ${name}. 单页请用${name}。`,
    `dependencies: [skill:${name}@1]\nparameters: ../${name}/in.json`,
    `See \`${name}\` and [it](../${name}/SKILL.md).\n\n\`\`\`sh\npython skills/${name}/main.py\n\`\`\`\n`,
  ),
  'skills/digest/references/more.md': `[More](../../${name}/SKILL.md#top)`,
  'skills/digest/workflow.yaml': `steps:\n  - skill: '${name}'\n`,
  'skills/digest/tests/skilltest.yaml': `routing:\n  - query: Read this\n    expect: ${name}\n`,
  'skilldesk.yaml': `skills:\n  ${name}: { rules: {} }\nacceptedOverlaps: [[digest, ${name}]]\n`,
  'README.md': `[Reader](skills/${name}), [${name}](skills/${name}/SKILL.md), [\`${name}\`](./skills/${name})`,
});

describe('rename', () => {
  it('changes the folder, the name and every reference, and nothing else', () => {
    expect(renamed(project('read-page'), 'read-page', 'open-url')).toEqual(project('open-url'));
  });

  /** `sure` is changed at once, `offered` only if it is confirmed, and the rest never. */
  const collection = (sure: string, offered: string) => ({
    '.claude-plugin/marketplace.json': `{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "read-page", "source": "./plugins/read-page"}]}`,
    'plugins/read-page/.claude-plugin/plugin.json': `{"name": "read-page", "skills": ["./skills/${sure}"]}`,
    'plugins/read-page/hooks/run.sh': `sh \${CLAUDE_PLUGIN_ROOT}/skills/${sure}/go.sh # as ${offered} does`,
    [`plugins/read-page/skills/${sure}/SKILL.md`]: skillFile(sure, 'Reads pages.'),
    'skills/digest/SKILL.md': skillFile('digest', 'Sums up.', '', `Then ${offered} runs.`),
    'skills/digest/references/more.md': `Use \`${sure}\` first.\n\n| ${offered} | pages |`,
    'CLAUDE.md': `Call read-page:${sure}, from plugins/read-page/skills/${sure}/SKILL.md. Install \`${offered}\`.`,
    'CHANGELOG.md': `Added read-page:${offered}.`,
    '.gitignore': 'out',
    'out/notes.md': 'Use the read-page skill.',
  });

  it('changes sure references in any file of the project, and offers the other mentions', () => {
    const before = collection('read-page', 'read-page');
    expect(renamed(before, 'read-page', 'open-url')).toEqual(collection('open-url', 'read-page'));
    expect(renamed(before, 'read-page', 'open-url', (all) => [...all])).toEqual(
      collection('open-url', 'open-url'),
    );
  });

  it.each([
    ['pdf', 'Makes a pdf. Run `pdf` on pdf/docx files from https://a.example/skills/pdf or /pdf.'],
    ['git-lfs', 'Install git-lfs, git-lfs-extras and my-git-lfs.\n\n```sh\nuse git-lfs\n```\n'],
    ['查询', '先查询订单，再用查询结果回答。'],
  ])('leaves a word or a program named %s alone', (name, text) => {
    const other = skillFile('other-one', `Turns notes into ${name} files.`, '', text);
    const own = (declared) => skillFile(declared, `Use ${name} well.`, '', `Run \`${name}\`.`);
    expect(
      renamed({ [`${name}/SKILL.md`]: own(name), 'other-one/SKILL.md': other }, name, 'new-name'),
    ).toEqual({
      'new-name/SKILL.md': own('new-name'),
      'other-one/SKILL.md': other,
    });
  });

  it.each([
    ['周报', '周报助手'],
    ['read-page', 'read-page中文版'],
  ])('tells %s from %s, whose name only begins like it', (name, longer) => {
    const files = (own) => ({
      '.claude-plugin/plugin.json': '{"name": "desk"}',
      [`skills/${own}/SKILL.md`]: skillFile(own, 'One.'),
      [`skills/${longer}/SKILL.md`]: skillFile(longer, 'Two.'),
      [`skills/${name}模板.md`]: 'A template.',
      'README.md': `[It](skills/${longer}/SKILL.md), desk:${longer}, /${longer}, [模板](skills/${name}模板.md)。见 skills/${own}目录。`,
    });
    expect(renamed(files(name), name, 'new-name', (all) => [...all])).toEqual(files('new-name'));
  });

  const plugin = (name) => ({
    '.claude-plugin/marketplace.json': `{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "desk", "source": "./desk", "skills": ["./skills/${name}"]}]}`,
    [`desk/skills/${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
  });

  it.each([
    [
      'README.md',
      '[It](/desk/skills/NAME/SKILL.md), @desk/skills/NAME/SKILL.md, _desk/skills/NAME/SKILL.md_',
    ],
    ['README.md', '【desk/skills/NAME/SKILL.md】 →desk/skills/NAME 📄desk/skills/NAME《说明》'],
    ['README.md', '[https://a.example](desk/skills/NAME/SKILL.md)'],
    ['.gitignore', '/desk/skills/NAME/.env'],
    ['run.bat', 'python desk\\skills\\NAME\\go.py'],
    ['desk/run.sh', 'sh $ROOT/skills/NAME/go.sh "$ROOT"/skills/NAME $(pwd)/skills/NAME'],
    ['desk/agents/a.md', '---\r\nname: a\r\nskills:\r\n  - NAME\r\n---\r\n'],
    ['.claude/agents/a.md', '---\nname: a\nskills: other, NAME\n---\n'],
    ['.claude/settings.json', '{"permissions": {"deny": ["Skill(NAME)", "Skill(NAME *)"]}}'],
    ['desk/skills/NAME/agents/openai.yaml', 'interface:\n  default_prompt: Use $NAME on this.'],
  ])('changes at once in %s: %j', (file, text) => {
    const files = (name) => ({
      ...plugin(name),
      [file.replace('NAME', name)]: text.replaceAll('NAME', name),
    });
    for (const name of ['pdf', 'fill-form', '填表'])
      expect(renamed(files(name), name, 'forms')).toEqual(files('forms'));
  });

  it('follows a link with percent escapes', () => {
    const files = (name, written) => ({
      ...plugin(name),
      'README.md': `[It](desk/skills/${written}/SKILL.md)`,
    });
    expect(renamed(files('周报', '%E5%91%A8%E6%8A%A5'), '周报', 'weekly')).toEqual(files('weekly', 'weekly'));
  });

  it.each(['pdf', 'fill-form', '填表'])(
    'changes the links to a heading with %s as surely as the heading',
    (from) => {
      const files = (sure, offered) => ({
        [`skills/${sure}/SKILL.md`]: skillFile(sure, 'Fills forms.', '', `# ${sure}\r\n\r\n[Top](#${sure})`),
        'skills/zip/SKILL.md': skillFile('zip', 'Packs.', '', `[It](../${sure}/SKILL.md#${encodeURI(sure)})`),
        'README.md': [
          `[One](#1-the-${sure}-skill-new), [two](#after-${offered}), [other](docs/a.md#after-${from})`,
          `## 1. The \`${sure}\` skill (new)`,
          `## After ${offered}`,
          `## [${sure}](skills/${sure}) ##`,
        ].join('\n\n'),
        'docs/a.md': `[It]: /README.md#${sure}\n\n<a href="../README.md#${sure}">It</a>`,
      });
      expect(renamed(files(from, from), from, 'forms')).toEqual(files('forms', from));
      expect(renamed(files(from, from), from, 'forms', (all) => [...all])).toEqual(files('forms', 'forms'));
    },
  );

  it.each([
    ['pdf', ['latin.md', 'wide.md']],
    ['填表', ['gbk.md', 'latin.md', 'wide.md']],
  ])('lists the files that may name %s in another encoding', (name, expected) => {
    const path = folderOf({
      [`${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
      'gbk.md': Buffer.from([0xcc, 0xee, 0xb1, 0xed]),
      'latin.md': Buffer.from('Voilà: the pdf skill.', 'latin1'),
      'wide.md': Buffer.from('\uFEFFUse pdf.', 'utf16le'),
      'model.bin': Buffer.from([0xff, 0, 1]),
    });
    const registry = registryAt(path);
    expect(filesInOtherEncodings(registry, registry.skills[0])).toEqual(
      expected.map((file) => `${path}/${file}`),
    );
  });

  it('changes a command in an example', () => {
    const files = (name) => ({ ...plugin(name), 'README.md': `\`\`\`\n/${name} a.pdf\n\`\`\`\n` });
    expect(renamed(files('fill-form'), 'fill-form', 'forms')).toEqual(files('forms'));
  });

  it.each([
    ['README.md', 'https://a.example/r/desk/skills/NAME/SKILL.md and https://a.example/?q=desk/skills/NAME'],
    ['README.md', 'Needs [NAME](https://a.example).'],
    ['README.md', 'First pip install `NAME`. It wraps the `NAME` library. 先安装 `NAME`。'],
    ['README.md', 'Send GET `/NAME` or `POST /NAME`, call the `/NAME` endpoint, open /NAME?id=1.'],
    ['desk/run.sh', 'ls $HOME/skills/NAME "$HOME"/skills/NAME ${CODEX_HOME}/skills/NAME ~/skills/NAME'],
    ['desk/skills/go.js', 'url.match(/NAME/); fetch(`${host}/NAME/${id}`); parse("[\\"NAME\\"]");'],
    ['CLAUDE.md', '---\nskills: [NAME:other]\n---\n'],
    ['ci.yml', 'matrix:\n  skill: [NAME, other]'],
  ])('only offers in %s: %j', (file, text) => {
    for (const name of ['pdf', 'fill-form']) {
      const files = { ...plugin(name), [file]: text.replaceAll('NAME', name) };
      expect(renamed(files, name, 'forms')[file]).toBe(files[file]);
      expect(renamed(files, name, 'forms', (all) => [...all])[file]).toBe(text.replaceAll('NAME', 'forms'));
    }
  });

  it('does not offer the name in a foreign address', () => {
    const text = 'See https://a.example/pdf/docs and <https://a.example/docs#pdf>.';
    expect(
      renamed({ ...plugin('pdf'), 'README.md': text }, 'pdf', 'forms', (all) => [...all])['README.md'],
    ).toBe(text);
  });

  const CASES = '[{"query": "Fill this form", "should_trigger": true}]';

  it.each([
    'evals/NAME/triggers.json',
    'evals/NAME.json',
    'evals/NAME-triggers.json',
    'NAME-evals/triggers.json',
  ])('moves the tests in %s, and changes the paths to them', (place) => {
    const files = (name) => ({
      [`skills/${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
      'skills/zip/SKILL.md': skillFile('zip', 'Packs files.'),
      [place.replace('NAME', name)]: CASES,
      'README.md': `[Tests](${place.replace('NAME', name)})`,
    });
    expect(renamed(files('pdf'), 'pdf', 'forms')).toEqual(files('forms'));
  });

  it('does not move a plugin that is named after the skill and keeps its tests', () => {
    const files = (name) => ({
      'pdf/.claude-plugin/plugin.json': '{"name": "pdf"}',
      'pdf/evals/triggers.json': CASES,
      [`pdf/skills/${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
    });
    expect(renamed(files('pdf'), 'pdf', 'forms')).toEqual(files('forms'));
  });

  it.each([
    ['test', 'test/triggers.yaml'],
    ['routing', 'evals/routing.yaml'],
  ])('does not take the tests of all for those of a skill named %s', (from, place) => {
    const files = (name) => ({
      [`skills/${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
      'skills/zip/SKILL.md': skillFile('zip', 'Packs files.'),
      [place]: `- query: Fill this form\n  expected_skill: ${name}\n- query: Pack these\n  expected_skill: zip\n`,
    });
    expect(renamed(files(from), from, 'forms')).toEqual(files('forms'));
  });

  it('lets a copy follow the skill to its new name', () => {
    const files = (name) => ({
      'skills/forms/SKILL.md': skillFile('forms', 'Fills forms.'),
      [`.claude/skills/${name}/SKILL.md`]: skillFile(name, 'Fills forms.'),
    });
    expect(renamed(files('pdf'), 'pdf', 'forms')).toEqual(files('forms'));
  });

  it('takes an accented letter for part of the word', () => {
    const files = { 'caf/SKILL.md': skillFile('caf', 'Converts audio.'), 'README.md': 'Meet at the café.' };
    expect(renamed(files, 'caf', 'audio', (all) => [...all])['README.md']).toBe('Meet at the café.');
  });

  it('offers a plain word in code only where it may name the skill', () => {
    const code = (name) => `pdf = load("${name}") # the ${name} skill`;
    const files = { 'pdf/SKILL.md': skillFile('pdf', 'Forms.'), 'run.py': code('pdf') };
    expect(renamed(files, 'pdf', 'forms', (all) => [...all])['run.py']).toBe(code('forms'));
  });

  it('follows a plain word where a skill is plainly meant', () => {
    const other = (name) =>
      skillFile(
        'b',
        `Not for forms; use ${name}.`,
        '',
        `Ask the ${name} skill, or \`${name}\` 技能.\n\n## Related skills\n\n- **${name}**: forms`,
      );
    const files = { 'pdf/SKILL.md': skillFile('pdf', 'Forms.'), 'b/SKILL.md': other('pdf') };
    expect(renamed(files, 'pdf', 'forms')['b/SKILL.md']).toBe(other('forms'));
  });

  it('leaves the references to a namesake', () => {
    const team = (folder) => ({
      [`${folder}/tool/SKILL.md`]: skillFile('tool', 'Works.'),
      [`${folder}/user/SKILL.md`]: skillFile('user', 'Calls.', 'dependencies: [skill:tool]'),
    });
    const registry = registryOf({ ...team('a'), ...team('b') });
    expect(referencesTo(registry, registry.named('tool')[1]).map(placeOf)).toEqual([
      'b/tool/SKILL.md:2',
      'b/user/SKILL.md:4',
    ]);
  });

  /** The files of the project's skill, copied to another folder. */
  const copyOf = (name, folder) =>
    Object.fromEntries(
      Object.entries(project(name))
        .filter(([file]) => file.startsWith(`skills/${name}/`))
        .map(([file, text]) => [file.replace(`skills/${name}`, folder), text]),
    );

  it.each([
    ['skills/read-page copy', 'skills/open-url'],
    ['skills/a-copy', 'skills/open-url'],
    ['skills/read-page-2', 'skills/open-url'],
    ['skills/open-url', 'skills/open-url'],
    ['skills/old/read-page', 'skills/old/open-url'],
    ['drafts/read-page', 'drafts/open-url'],
    ['.claude/skills/read-page', '.claude/skills/open-url'],
  ])('changes only a copy in %s', (from, to) => {
    expect(renamed({ ...project('read-page'), ...copyOf('read-page', from) }, from, 'open-url')).toEqual({
      ...project('read-page'),
      ...copyOf('open-url', to),
    });
  });

  it.each(['skills/a-copy', 'skills/read-page copy'])(
    'takes the callers along and leaves a copy in %s',
    (folder) => {
      const copy = copyOf('read-page', folder);
      expect(renamed({ ...project('read-page'), ...copy }, 'skills/read-page', 'open-url')).toEqual({
        ...project('open-url'),
        ...copy,
      });
    },
  );

  it('does not move the open folder, or one that already has the name', () => {
    const after = skillFile('b', 'Works.');
    expect(renamed({ 'SKILL.md': skillFile('a', 'Works.') }, 'a', 'b')).toEqual({ 'SKILL.md': after });
    expect(renamed({ 'b/SKILL.md': skillFile('a', 'Works.') }, 'a', 'b')).toEqual({ 'b/SKILL.md': after });
  });

  it.each([
    ['../out', 'lowercase letters'],
    ['Two Words', 'lowercase letters'],
    ['snake_case', 'lowercase letters'],
    ['', 'lowercase letters'],
    ['a'.repeat(65), 'at most 64'],
    ['true', 'another meaning'],
    ['none', 'another meaning'],
    ['b', 'Another skill'],
    ['docs', 'already exists'],
  ])('refuses %j', (name, reason) => {
    const files = {
      'a/SKILL.md': skillFile('a', 'Works.'),
      'b/SKILL.md': skillFile('b', 'Rests.'),
      'docs/a.md': '',
    };
    expect(() => renamed(files, 'a', name)).toThrow(reason);
  });

  it('allows snake_case for an agent of your own', () => {
    const files = { 'a/manifest.json': '{"name": "a", "usage": []}' };
    expect(renamed(files, 'a', 'get_a')).toEqual({ 'get_a/manifest.json': '{"name": "get_a", "usage": []}' });
  });

  it('refuses to break a link', () => {
    const path = folderOf({
      '.agents/skills/a/SKILL.md': skillFile('a', 'Works.'),
      '.claude/skills/.keep': '',
    });
    fs.symlinkSync(`${path}/.agents/skills/a`, `${path}/.claude/skills/a`, 'junction');
    const registry = registryAt(path);
    expect(() => renameSkill(registry, registry.skills[0], 'b')).toThrow('.claude/skills/a is a link');
  });
});
