import { describe, expect, it } from 'vitest';
import { textAt } from '../../../server/src/base/source';
import { registryOf, skillFile } from '../../support/skills';

const only = (files) => {
  const { skills } = registryOf(files);
  expect(skills).toHaveLength(1);
  return skills[0];
};
const read = (text) => only({ 'hike/SKILL.md': text });
const schema = { type: 'object', properties: { miles: { type: 'number' } }, required: ['miles'] };

describe('frontmatter', () => {
  const clean = skillFile('hike', '>-\n  Plans a hike.\n  规划徒步。', 'version: 2.10\nusage:\n  - trails');

  it.each([
    ['clean', clean],
    ['with CRLF', clean.replaceAll('\n', '\r\n')],
    ['with a byte order mark', `\uFEFF${clean}`],
    ['with spaces after the fences', clean.replaceAll('---', '--- ')],
    ['ending at the fence', clean.slice(0, clean.lastIndexOf('---') + 3)],
    ['below a blank line', `\n${clean}`],
    ['below a title', `# Hike\n\n${clean}`],
    ['with no closing fence', clean.replace('\n---\n', '\n')],
  ])('is read the same %s', (_, text) => {
    const skill = read(text);
    expect([skill.name, skill.description, skill.version.text, skill.usage]).toEqual([
      'hike',
      'Plans a hike. 规划徒步。',
      '2.10',
      ['trails'],
    ]);
  });

  it.each([
    ['description: Plans a hike: long or short', 'Plans a hike: long or short'],
    ['description：规划徒步', '规划徒步'],
    ['description: "Plans a "short" hike"', 'Plans a "short" hike'],
    ['description: [Draft] Plans a hike', '[Draft] Plans a hike'],
    ['description: Plans a hike.\n  Use when: asked', 'Plans a hike. Use when: asked'],
  ])('gives one fault and the intended text for %j, and keeps the other keys', (line, description) => {
    const skill = read(`---\nname: trail\n${line}\ngroup: outdoors\n---\n`);
    expect(skill).toMatchObject({ name: 'trail', description, group: 'outdoors' });
    expect(skill.markdown.frontmatter.faults.map((fault) => textAt(skill.source, fault.block))).toEqual([
      line,
    ]);
  });

  it('takes a rule below a title for no frontmatter', () => {
    expect(read('# Hike\n\n---\n\nPlan it.\n\n---\n').markdown.frontmatter).toBeUndefined();
  });

  it('refuses aliases that multiply', () => {
    const levels = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`);
    const { faults } = read(`---\nk0: &k0 [x]\n${levels.join('\n')}\n---\n`).markdown.frontmatter;
    expect(faults.map((fault) => fault.code)).toEqual(['LIMIT']);
  });

  it('refuses extreme nesting', () => {
    const { faults } = read(`---\nname: hike\nk: ${'['.repeat(5000)}${']'.repeat(5000)}\n---\n`).markdown
      .frontmatter;
    expect(faults.map((fault) => fault.code)).toEqual(['LIMIT']);
  });
});

describe('contracts', () => {
  const json = JSON.stringify(schema);

  it.each([
    ['a schema', { 'hike/SKILL.md': skillFile('hike', 'x', `parameters: ${json}`) }],
    [
      'a list',
      {
        'hike/SKILL.md': skillFile('hike', 'x', 'params:\n  - { name: miles, type: number, required: true }'),
      },
    ],
    ['a file', { 'hike/SKILL.md': skillFile('hike', 'x', 'parameters: in.json'), 'hike/in.json': json }],
    [
      'the body',
      { 'hike/SKILL.md': skillFile('hike', 'x', '', `## 输入参数\n\n\`\`\`json\n${json}\n\`\`\`\n`) },
    ],
    ['a manifest', { 'hike/manifest.json': `{"id": "hike", "parameters": ${json}}` }],
  ])('are read from %s', (_, files) => {
    expect(only(files)).toMatchObject({ shape: 'executable', parameters: schema });
  });

  it('are not read from an example call or from outside the workspace', () => {
    expect(
      read(skillFile('hike', 'x', '', '## Parameters\n```json\n{"properties": {"a": 1}}\n```\n')).contracts,
    ).toEqual([]);
    const skill = only({ 'hike/SKILL.md': skillFile('hike', 'x', 'parameters: ../../in.json') });
    expect(skill.contracts).toMatchObject([{ place: 'file', document: undefined }]);
  });
});

describe('manifests and workflows', () => {
  it('names a skill by `id`, with `name` as its title', () => {
    const skill = only({
      'a/manifest.json': '{"id": "plan_hike", "name": "徒步", "description": "x"}',
      'a/SKILL.md': '# Notes\n',
    });
    expect(skill).toMatchObject({ name: 'plan_hike', title: '徒步', description: 'x' });
  });

  it('leaves those of other programs alone', () => {
    const webApp = '{"id": "/", "name": "App", "description": "x", "start_url": "/"}';
    const skill = only({
      'site/manifest.json': webApp,
      'hike/manifest.json': webApp,
      'hike/workflow.yaml': 'steps:\n  - run: make\n',
      'hike/SKILL.md': skillFile('hike', 'x'),
    });
    expect(skill).toMatchObject({ manifest: undefined, workflow: undefined, shape: 'instruction' });
  });

  it('locates each needed skill on its bare name', () => {
    const skill = only({
      'hike/SKILL.md': skillFile(
        'hike',
        'x',
        'dependencies:\n  - "skill:maps"\n  - skill: weather\n  - config:key',
      ),
      'hike/workflow.yaml': 'steps:\n  - skill: pack\n',
    });
    expect(skill.needs.map(({ source, span }) => textAt(source, span))).toEqual(['maps', 'weather', 'pack']);
  });
});
