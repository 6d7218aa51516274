import fs from 'node:fs';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { expect, it } from 'vitest';
import { SUBSTITUTIONS } from '../../../server/src/editing/body';
import { FRONTMATTER_KEYS } from '../../../server/src/hosts/keys';

const root = path.join(import.meta.dirname, '../../..');
const read = (file) => fs.readFileSync(path.join(root, file));
const { grammars } = JSON.parse(read('package.json')).contributes;
const [MARKDOWN, SKILL, YAML] = ['text.html.markdown', 'text.html.markdown.prompt', 'source.yaml'];

// Just the scopes of VS Code's grammars that ours select. The editor suite meets the real ones.
const hosts = {
  [YAML]: [
    { match: '#.*', name: 'comment.line.yaml' },
    { begin: '(?=[^\\s:])', end: '(?=:\\s|\\s#|$)', name: 'string.unquoted.plain.yaml' },
  ],
  [MARKDOWN]: [
    {
      begin: '\\A---$',
      end: '^---$',
      contentName: 'meta.embedded.block.frontmatter',
      patterns: [{ include: YAML }],
    },
    { begin: '^```', end: '^```', name: 'markup.fenced_code.block.markdown' },
  ],
  [SKILL]: [{ include: MARKDOWN }],
};

await oniguruma.loadWASM(read('node_modules/vscode-oniguruma/release/onig.wasm'));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scopeName) =>
    hosts[scopeName]
      ? { scopeName, patterns: hosts[scopeName] }
      : JSON.parse(read(grammars.find((grammar) => grammar.scopeName === scopeName).path)),
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo.includes(scope)).map(({ scopeName }) => scopeName),
});

/** The pieces of text that our grammars mark. */
async function marked(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let stack = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.at(-1).endsWith('.skill'))
      .map((token) => line.slice(token.startIndex, token.endIndex));
  });
}

it('marks every known key in the skill language, and no other', async () => {
  const keys = [...FRONTMATTER_KEYS.keys()];
  expect(
    await marked(
      SKILL,
      ['---', ...keys.map((key) => `${key}: a`), 'owner: a', '  name: a', '---'].join('\n'),
    ),
  ).toEqual(keys);
});

it('marks where a description says when, and when not', async () => {
  const text = '---\nx: Reads forms. Use when asked. Not for scans. 适用于表单，不适用于图片。\n---';
  expect(await marked(SKILL, text)).toEqual(['Use when', 'Not for', '适用于', '不适用于']);
});

it.each([SKILL, MARKDOWN])('marks tools, dependencies, substitutions and commands in %s', async (scope) => {
  const substitutions = [...SUBSTITUTIONS.keys(), '$ARGUMENTS[1]', '{baseDir}'];
  const text = `---\nallowed-tools: Bash(git:*)\nx:\n  - skill:get-forecast\n---\n${substitutions.join(' ')}\n!\`git diff\``;
  expect(await marked(scope, text)).toEqual([
    'allowed-tools',
    'Bash',
    'skill',
    ':',
    'get-forecast',
    ...substitutions,
    '!',
    '`git diff`',
  ]);
});

it('marks the placeholders of a workflow', async () => {
  expect(await marked(YAML, 'a: ${input.url} ${page.data}')).toEqual([
    '${',
    'input',
    '.url',
    '}',
    '${',
    'page',
    '.data',
    '}',
  ]);
});

it('leaves other Markdown and YAML as they are', async () => {
  const post =
    '---\nname: Ada\ndescription: Use when it rains\n---\nIt costs $1 or ${price}!`x`\n```\n$ARGUMENTS\n```';
  expect(await marked(MARKDOWN, post)).toEqual([]);
  expect(await marked(YAML, 'a: ${HOME} ${{ inputs.x }} ${var.name} # ${input.x}')).toEqual([]);
});
