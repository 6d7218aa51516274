import { describe, expect, it } from 'vitest';
import { complete } from '../../../server/src/editing/complete';
import { RULES } from '../../../server/src/rules/all';
import { skillFile } from '../../support/skills';
import { accept, at, completionsAt, frontmatter, labelsAt } from './fixture';

const body = (text: string, files = {}) => ({
  'trip/SKILL.md': skillFile('trip', 'Plans.', '', text),
  ...files,
});
const workflow = (text: string) => ({ 'trip/workflow.yaml': text });
const tests = (text: string) => ({ 'get-forecast/tests/skilltest.yaml': text });
const manifest = (text: string) => ({ 'trip/manifest.json': text });
const config = (text: string) => ({ 'skilldesk.yaml': text });

describe('frontmatter keys', () => {
  it.each([
    ['an empty line', 'name: trip\n‸\nlicense: MIT'],
    ['half a key', 'name: trip\ndesc‸\nlicense: MIT'],
    ['half a key on the first line', 'desc‸\nname: trip\nlicense: MIT'],
    ['a line after an unquoted colon', 'name: a: b\ndesc‸\nlicense: MIT'],
    ['a line after an open quote', 'name: "trip\ndesc‸\nlicense: MIT'],
    ['a line after an open bracket', 'name: [trip\ndesc‸\nlicense: MIT'],
    ['a line after a block', 'name: |\n  trip\n‸\nlicense: MIT'],
    ['a line after a list', 'name: trip\nusage:\n- a\n‸\nlicense: MIT'],
    ['CRLF', 'name: trip\r\ndesc‸\r\nlicense: MIT\r'],
  ])('offers those not yet used on %s', (_, lines) => {
    const labels = labelsAt(frontmatter(lines));
    expect(labels[0]).toBe('description');
    expect(labels).not.toContain('name');
    expect(labels).not.toContain('license');
  });

  it('works before the closing fence is typed, and after a byte order mark', () => {
    expect(labelsAt({ 'trip/SKILL.md': '\uFEFF---\nname: trip\n‸' })).toContain('description');
    expect(labelsAt({ 'trip/SKILL.md': '---\nmetadata:\n  ‸\n\n# Trip\n' })).toContain('version');
  });

  it('adds the colon only when there is none', () => {
    expect(accept(frontmatter('lic‸'), 'license')).toContain('\nlicense: \n');
    expect(accept(frontmatter('lic‸ence: MIT'), 'license')).toContain('\nlicense: MIT\n');
  });

  it('puts first the keys that the target hosts read', () => {
    const custom = labelsAt(frontmatter('usage: [Trips]\n‸'));
    expect(custom.indexOf('parameters')).toBeLessThan(custom.indexOf('effort'));
    const portable = labelsAt(frontmatter('‸'));
    expect(portable.indexOf('effort')).toBeLessThan(portable.indexOf('parameters'));
  });

  it('indents a nested value below a dash', () => {
    const items = completionsAt(frontmatter('parameters:\n  - en‸'));
    expect(items.find(({ label }) => label === 'enum').snippet).toBe('enum:\n    - $0');
  });

  it.each([
    'description: Plans a ‸',
    'description: >\n  Plans\n  ‸',
    'description: |\n  effort: ‸',
    'metadata: |\n  ver‸',
    'description: Plans\n  a ‸',
    'description: "Use: ‸"',
    '# eff‸',
    'effort: high # ‸',
    'description： 查询 ‸',
    'description：查询‸',
    'examples:\n  - Plan a ‸',
  ])('is silent in prose: %j', (lines) => expect(labelsAt(frontmatter(lines))).toEqual([]));

  it('is silent on the fences', () => {
    expect(labelsAt({ 'trip/SKILL.md': '---\nname: trip\n‸---\n' })).toEqual([]);
    expect(labelsAt({ 'trip/SKILL.md': '‸---\nname: trip\n---\n' })).toEqual([]);
  });
});

describe('frontmatter values', () => {
  it.each([
    ['effort: ‸', 'high', 'effort: high'],
    ['effort:‸', 'high', 'effort: high'],
    ['effort: h‸gh # why', 'high', 'effort: high # why'],
    ['effort: "‸"', 'max', 'effort: "max"'],
    ['enabled: ‸', 'false', 'enabled: false'],
    ['name: ‸', 'trip', 'name: trip'],
    ['group: ‸', 'travel', 'group: travel'],
    ['allowed-tools: Read Gr‸', 'Grep', 'allowed-tools: Read Grep'],
    ['allowed-tools: [Read, ‸]', 'Grep', 'allowed-tools: [Read, Grep]'],
    ['dependencies:\n  - ‸', 'skill:pack-bag', '  - skill:pack-bag'],
    ['dependencies:\n  - skill:‸', 'pack-bag', '  - skill:pack-bag'],
    ['dependencies:\n  - skill: p‸', 'pack-bag', '  - skill: pack-bag'],
    ['dependencies: [skill:pa‸]', 'pack-bag', 'dependencies: [skill:pack-bag]'],
    ['examples:\n  ‸', 'query', '  - query: '],
    ['examples:\n  - query: a: b\n    ‸', 'use', '    use: '],
  ])('completes %j', (lines, label, result) => {
    expect(accept(frontmatter(lines), label)).toContain(`${result}\n`);
  });

  it('does not offer a skill as its own dependency', () => {
    expect(labelsAt(frontmatter('name: trip\ndependencies:\n  - skill:‸'))).toEqual([
      'get-forecast',
      'pack-bag',
    ]);
  });

  it('finds a skill among more than it shows at once', () => {
    const names = Array.from({ length: 150 }, (_, number) => `tool-${number}`);
    const many = Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillFile(name, 'Helps.')]));
    const { file, offset } = at({ ...many, ...frontmatter('dependencies: [skill:tl99‸]') });
    expect(complete(file, offset)).toMatchObject({ isCut: true, items: [{ label: 'tool-99' }] });
  });
});

describe('contracts', () => {
  const schema = (lines: string) =>
    frontmatter(`parameters:\n  properties:\n    day:\n      type: integer\n${lines}`);

  it('offers the keywords that suit the type', () => {
    const labels = labelsAt(schema('      m‸'));
    expect(labels).toContain('minimum');
    expect(labels).not.toContain('minLength');
    expect(labels).not.toContain('type');
  });

  it('offers no keyword where a property is named', () => expect(labelsAt(schema('    ‸'))).toEqual([]));

  it('offers the properties for required, in a branch too', () => {
    expect(labelsAt(schema('  required: [‸]'))).toEqual(['day']);
    expect(labelsAt(schema('  oneOf:\n    - required:\n        - ‸'))).toEqual(['day']);
  });

  it('quotes what YAML would misread', () => {
    expect(accept(schema('  $defs: { place: {} }\n  not: { $ref: ‸ }'), '#/$defs/place')).toContain(
      '$ref: "#/$defs/place" }',
    );
    expect(accept(schema('  type: ‸'), 'null')).toContain('type: "null"');
  });

  it('knows the list form', () => {
    expect(labelsAt(frontmatter('params:\n  - name: a\n    required: ‸'))).toEqual(['true', 'false']);
    expect(labelsAt(frontmatter('params:\n  - enum: [x, 2]\n    default: ‸'))).toEqual(['x', '2']);
  });

  it('follows a contract into the body and into a file', () => {
    const block = '## Parameters\n\n```json\n{"type": "object", "properties": {"a": {"type": "‸"}}}\n```\n';
    expect(labelsAt(body(block))).toContain('string');
    expect(labelsAt({ ...frontmatter('parameters: in.json'), 'trip/in.json': '{"‸"}' })).toContain(
      'properties',
    );
  });

  it('offers files that could hold one', () => {
    const files = { 'trip/in.json': '{}', 'trip/notes.md': '', 'trip/more/x.yaml': '' };
    expect(labelsAt({ ...frontmatter('parameters: ‸'), ...files })).toEqual(['in.json', 'more/']);
  });
});

describe('manifests', () => {
  it.each([
    ['{‸}', 'id', '{"id": }'],
    ['{"id": "trip", "ver‸"}', 'version', '{"id": "trip", "version": }'],
    ['{"id": "trip", "ver‸', 'version', '{"id": "trip", "version": '],
    ['{"id": "trip"\n  ver‸\n}', 'version', '{"id": "trip",\n  "version": \n}'],
    ['{"id": "trip", "enabled": ‸}', 'false', '{"id": "trip", "enabled": false}'],
    ['{"id": "trip", "group": ‸}', 'travel', '{"id": "trip", "group": "travel"}'],
    [
      '{"id": "trip", "dependencies": ["a", "skill:p‸"]}',
      'pack-bag',
      '{"id": "trip", "dependencies": ["a", "skill:pack-bag"]}',
    ],
  ])('completes %j', (text, label, result) => expect(accept(manifest(text), label)).toBe(result));

  it('is silent in a file past the nesting limit', () => {
    expect(labelsAt(manifest(`{"id": "trip", "usage": ${'['.repeat(50_000)}‸`))).toEqual([]);
  });

  it('adds a comma before the next key', () => {
    const items = completionsAt(manifest('{\n  "‸"\n  "id": "trip"\n}'));
    expect(items.find(({ label }) => label === 'usage').snippet).toBe('usage": [$0],');
    expect(items.map(({ label }) => label)).not.toContain('id');
  });

  it('helps with the first keys of a manifest that stands alone', () => {
    expect(labelsAt({ 'skills/new/manifest.json': '{"id": "new", "‸"}' })).toContain('description');
  });
});

describe('workflows', () => {
  const first = 'steps:\n  - id: sky\n    skill: get-forecast\n';

  it.each([
    ['‸', ['steps']],
    ['steps:\n  - ‸', ['id', 'skill', 'with']],
    ['steps:\n  - skill: ‸', ['get-forecast', 'pack-bag']],
    [`${first}    ‸`, ['with']],
    [`${first}    with:\n      ‸`, ['city', 'units']],
    [`${first}    with: { city: Oslo, ‸ }`, ['units']],
    ['steps:\n  - with:\n      ci‸\n    skill: get-forecast\n', ['city', 'units']],
    [`${first}    with: { units: ‸ }`, ['metric', 'imperial', '${input.place}', '${input}']],
    [
      `${first}  - skill: pack-bag\n    with:\n      a: "\${‸`,
      ['${input.place}', '${input}', '${sky.data.celsius}', '${sky.data}'],
    ],
  ])('offers in %j', (text, labels) => expect(labelsAt(workflow(text))).toEqual(labels));

  it.each([
    ['{ city: ‸ }', '{ city: "${input.place}" }'],
    ['{ city: $‸ }', '{ city: "${input.place}" }'],
    ['{ city: "near ${in‸}, by train" }', '{ city: "near ${input.place}, by train" }'],
  ])('writes a placeholder into %j', (before, after) => {
    expect(accept(workflow(`${first}    with: ${before}`), '${input.place}')).toBe(
      `${first}    with: ${after}`,
    );
  });
});

describe('test files', () => {
  it.each([
    ['‸', ['routing', 'run', 'e2e']],
    ['routing:\n  - query: Rain?\n    expect: ‸', ['none', 'other', 'get-forecast', 'pack-bag', 'trip']],
    ['routing:\n  - expect: trip\n    arguments: { ‸ }', ['place']],
    ['run:\n  - name: a\n  - input:\n      units: ‸', ['metric', 'imperial']],
    ['run:\n- output:\n    data:\n      ‸', ['celsius']],
  ])('offers in %j', (text, labels) => expect(labelsAt(tests(text))).toEqual(labels));

  it('knows the formats of other tools', () => {
    expect(labelsAt({ 'trip/evals/eval_set.json': '[{"query": "a", "‸"}]' })).toEqual(['should_trigger']);
    expect(labelsAt({ 'trip/evals/evals.json': '{"skill_name": "‸"}' })).toEqual(['trip']);
    expect(
      labelsAt({ 'trip/evals/evals.json': '{"evals": [{"files": ["evals/‸"]}]}', 'trip/evals/a.txt': '' }),
    ).toEqual(['a.txt']);
    expect(
      labelsAt({ 'evals/trip/trigger_tests.yaml': 'should_trigger_prompts:\n  - confidence: ‸' }),
    ).toEqual(['high', 'medium']);
  });
});

describe('skilldesk.yaml', () => {
  it('offers hosts, rules, levels, limits and skills', () => {
    expect(labelsAt(config('hosts: [codex, ‸]'))).toContain('claude-code');
    expect(labelsAt(config('skills:\n  trip:\n    rules:\n      ‸'))).toEqual(RULES.map(({ id }) => id));
    expect(labelsAt(config('rules:\n  yaml-syntax: ‸'))).toEqual(['off', 'info', 'warning', 'error']);
    expect(labelsAt(config('limits:\n  ‸'))).toContain('descriptionTokens');
    expect(labelsAt(config('skills:\n  ‸'))).toEqual(['get-forecast', 'pack-bag', 'trip']);
    expect(labelsAt(config('acceptedOverlaps:\n  - [trip, ‸]'))).toContain('pack-bag');
  });
});

it('offers rules in a comment that silences one', () => {
  expect(accept(frontmatter('# skilldesk-ignore a, ya‸'), 'yaml-syntax')).toContain(
    'ignore a, yaml-syntax\n',
  );
  expect(accept(body('<!-- skilldesk-ignore ‸-->'), 'yaml-syntax')).toContain('ignore yaml-syntax-->');
});

describe('the body', () => {
  const files = { 'trip/scripts/book.py': '', 'trip/.env': '' };

  it('completes paths in links, code and after the skill folder', () => {
    expect(labelsAt(body('See [it](‸)', files))).toEqual(['scripts/']);
    expect(accept(body('Run `python scripts/b‸`.', files), 'book.py')).toContain('`python scripts/book.py`.');
    expect(labelsAt(body('${CLAUDE_SKILL_DIR}/scripts/‸', files))).toEqual(['book.py']);
    expect(labelsAt(body('运行scripts/‸', files))).toEqual(['book.py']);
  });

  it('lists nothing outside the project, and nothing in prose', () => {
    for (const text of ['[a](../../‸)', '[a](/‸)', 'and/‸', 'Then ‸', 'It costs 5$‸', 'https://a.example/‸'])
      expect(labelsAt(body(text, files))).toEqual([]);
  });

  it('offers substitutions only where Claude Code is a target', () => {
    expect(accept(body('Book ${CL‸}.'), '${CLAUDE_SKILL_DIR}')).toContain('Book ${CLAUDE_SKILL_DIR}.');
    expect(labelsAt(body('$‸', config('hosts: [codex]')))).toEqual([]);
  });
});

it.each([
  ['docs/post.md', '---\n‸\n---\n'],
  ['trip/references/notes.md', '---\n‸\n---\n'],
  ['trip/package.json', '{‸}'],
  ['web/manifest.json', '{"name": "App", ‸}'],
  ['trip/manifest.json', '{"start_url": "/", ‸}'],
  ['trip/workflow.yaml', 'steps:\n  - run: make\n    ‸'],
  ['ci/workflow.yaml', '‸'],
])('takes %s for the file of another tool', (path, text) =>
  expect(at({ [path]: text }).file).toBeUndefined(),
);

describe('how a skill is called', () => {
  it.each([
    ['‸', 'retries'],
    ['fallback: ‸', 'get-forecast'],
    ['cache: ‸', 'true'],
    ['limits:\n  ‸', 'concurrency'],
    ['limits:\n  - rate: ‸', '60/minute'],
    ['limits:\n  per: ‸', 'city'],
  ])('completes %j with %s', (lines, label) => {
    expect(labelsAt(frontmatter(`parameters: [{ name: city }]\n${lines}`))).toContain(label);
  });
});

it('asks for a further list only where a value can be chosen', () => {
  const choices = completionsAt({ 'trip/SKILL.md': '---\n‸\n---\n' }).map((item) => [
    item.label,
    item.leadsToChoice,
  ]);
  expect(Object.fromEntries(choices)).toMatchObject({
    description: false,
    when_to_use: false,
    usage: false,
    enabled: true,
    dependencies: true,
    parameters: true,
  });
});
