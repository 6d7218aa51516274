import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { definitionAt, hoverAt } from '../../../server/src/editing/lookup';
import { findSkills, outlineOf } from '../../../server/src/editing/symbols';
import { FRONTMATTER_KEYS } from '../../../server/src/hosts/keys';
import { skillFile } from '../../support/skills';
import { at, frontmatter, OTHERS, placeOf } from './fixture';

function hover(files) {
  const { file, offset } = at(files);
  return hoverAt(file, offset)?.markdown;
}

function definition(files) {
  const { file, offset } = at(files);
  const location = definitionAt(file, offset);
  return location && placeOf(location);
}

const step = (value: string) => ({
  'trip/workflow.yaml': `steps:\n  - id: sky\n    skill: get-forecast\n  - skill: get-forecast\n    with: ${value}\n`,
});

describe('hover', () => {
  it('gives the meaning, limits, hosts and an example of a key', () => {
    expect(hover(frontmatter('argu‸ment-hint: x'))).toBe(
      [
        'The hint shown after the slash command while the user types.',
        '',
        '- Type: text',
        '- Limits: Quote a hint that starts with a bracket, or YAML reads a list.',
        '- Read by: Claude Code, VS Code Copilot, Copilot CLI',
        '',
        '```yaml\nargument-hint: "[file] [format]"\n```',
      ].join('\n'),
    );
  });

  it('explains every key, also beside a mistake', () => {
    for (const [name, key] of FRONTMATTER_KEYS)
      expect(hover(frontmatter(`broken: a: b\n‸${name}:`))).toContain(key.meaning().slice(0, 15));
  });

  it('says when no target host reads a key', () => {
    expect(hover({ '.codex/skills/a/SKILL.md': '---\neff‸ort: low\n---\n' })).toContain(
      'No host that this skill targets',
    );
  });

  it('says nothing of a key of the team, or of prose', () => {
    expect(hover(frontmatter('construc‸tor: a'))).toBeUndefined();
    expect(
      hover({ 'trip/SKILL.md': skillFile('trip', 'Plans.', '', 'The na‸me: of a trip') }),
    ).toBeUndefined();
  });

  it('counts a description and names its nearest rival', () => {
    const card = hover(frontmatter('description: Gives a weather ‸forecast 😀'));
    expect(card).toContain('**26 characters · 6 tokens**');
    expect(card).toMatch(/\[get-forecast\]\(<file:.*get-forecast\/SKILL.md>\) \| \d+% \| .*weather/);
  });

  it('shows a contract as a table', () => {
    const text = OTHERS['get-forecast/SKILL.md'].replace('parameters', 'para‸meters');
    const card = hover({ 'get-forecast/SKILL.md': text });
    expect(card).toContain('| `city` | string | yes |  | The city |');
    expect(card).toContain('| `units` | string: `metric`, `imperial` | no | `metric` | Scale |');
  });

  it('follows $ref and oneOf in a table', () => {
    const lines =
      'params: ‸\n  properties: { a: { $ref: "#/$defs/n" } }\n  oneOf: [{ required: [a] }]\n  $defs: { n: { type: number } }';
    expect(hover(frontmatter(lines.replace('params: ‸', 'par‸ams:')))).toContain(
      '| `a` | number | as an alternative |',
    );
  });

  it.each([
    frontmatter('dependencies: [skill:get-fore‸cast]'),
    frontmatter('description: Not for rain, use get-fore‸cast.'),
    frontmatter('description: 天气请用get-fore‸cast。'),
    { 'trip/tests/skilltest.yaml': 'routing:\n  - query: Rain?\n    expect: get-fore‸cast' },
    { 'trip/workflow.yaml': 'steps:\n  - skill: "get-fore‸cast"' },
    { 'skilldesk.yaml': 'acceptedOverlaps: [[trip, get-fore‸cast]]' },
  ])('shows the card of a named skill, and goes to it: %j', (files) => {
    expect(hover(files)).toContain('**get-forecast** · 1.2.0 · executable skill');
    expect(definition(files)).toBe('get-forecast/SKILL.md:2');
  });

  it('keeps the text of a skill as text', () => {
    const hostile = '![x](https://a.example/x) [y](command:z) <img src=x> `|` **b** _c_';
    const contract = `parameters:\n  - { name: "a\`|b", description: '${hostile}' }`;
    const card = hover({ 'trip/SKILL.md': skillFile('tr‸ip', `'# ${hostile}'`, contract) });
    const html = new MarkdownIt({ html: true }).render(card);
    expect(html).not.toMatch(/<(img|h1|em)|href="command|<strong>b/);
    expect(html.match(/<td/g)).toHaveLength(5);
    expect(html).toContain('[y](command:z) &lt;img src=x&gt; `|` **b** _c_</td>');
  });
});

describe('definition', () => {
  it.each([
    [step('{ ci‸ty: Oslo }'), 'get-forecast/SKILL.md:7'],
    [step('{ city: "${input.pla‸ce}" }'), 'trip/SKILL.md:7'],
    [step('{ city: "at ${s‸ky.data.celsius}" }'), 'trip/workflow.yaml:2'],
    [step('{ city: "${sky.data.cel‸sius}" }'), 'get-forecast/SKILL.md:12'],
    [frontmatter('params:\n  required: [a‸]\n  properties:\n    a: {}'), 'trip/SKILL.md:5'],
    [frontmatter('params:\n  $ref: "#/$defs/a‸"\n  $defs:\n    a: {}'), 'trip/SKILL.md:5'],
    [frontmatter('params:\n  $ref: "#who‸"\n  $defs:\n    a: { $anchor: who }'), 'trip/SKILL.md:5'],
    [{ ...frontmatter('params: in‸.json'), 'trip/in.json': '{}' }, 'trip/in.json:1'],
    [{ 'trip/SKILL.md': 'Run scripts/a‸.py.', 'trip/scripts/a.py': '' }, 'trip/scripts/a.py:1'],
    [{ 'trip/SKILL.md': 'Read ../../etc/ho‸sts' }, undefined],
  ])('leads from %j', (files, place) => expect(definition(files)).toBe(place));
});

describe('symbols', () => {
  const names = (items) =>
    items.map(({ name, children }) => (children.length > 0 ? { [name]: names(children) } : name));

  it('outlines keys, parameters and headings', () => {
    const text = skillFile('trip', 'Plans.‸', 'params:\n  - name: place', '# A\n## B\n```\n# no\n```\n# C\n');
    expect(names(outlineOf(at({ 'trip/SKILL.md': text }).file))).toEqual([
      'name',
      'description',
      { params: ['place'] },
      { A: ['B'] },
      'C',
    ]);
  });

  it('outlines steps', () =>
    expect(names(outlineOf(at(step('‸')).file))).toEqual([{ steps: ['sky', 'get-forecast'] }]));

  it('finds skills by scattered letters', () => {
    expect(findSkills(at(step('‸')).registry, 'GFore').map(({ name }) => name)).toEqual(['get-forecast']);
  });
});
