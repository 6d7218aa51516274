import { nameOf } from '../../base/paths';
import { applyEdits, textAt, type SourceFile, type Span } from '../../base/source';
import { asList, entriesOf, itemsOf, nodeAt, nodesIn, stringOf, type DataNode } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { mentionsIn, mergeFields } from '../fields';
import { blocksOf } from '../markdown';
import { commandsOnLoad } from './commands';
import { codeOf, invisibleIn, spelledByTags } from './invisible';
import { isMarkdown, isScript, markdownOf } from './kinds';
import { maskedText, secretsIn } from './secrets';
import { toolRulesIn } from './tool-rules';

export const FACT_KINDS = [
  'runsOnLoad',
  'hooks',
  'servers',
  'toolGrants',
  'scripts',
  'addresses',
  'hiddenText',
  'secrets',
] as const;

export type FactKind = (typeof FACT_KINDS)[number];

export interface FileFact {
  readonly span: Span;
  readonly text: string;
}

/** Markdown that a host loads, as opposed to a file that the model reads. */
const LOADED = /(^|\/)(skill\.md$|commands\/|agents\/)/i;
const SETTINGS =
  /^(manifest|package|plugin|marketplace|gemini-extension|settings.*|.*hooks.*|.*mcp.*|\.lsp)\.json$|hooks\/.*\.json$/i;
/** Settings whose value the host runs unasked. */
const COMMAND_SETTINGS = [
  'statusLine',
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'otelHeadersHelper',
];
const ADDRESS = /\b(?:https?|wss?|s?ftp|ssh):\/\/[^\s"'`<>()[\]{}\\|，。；）]+/gi;
const COMMENT = /<!--([^]*?)(?:-->|$)|(?<=^|\n)\[[^\]\n]{0,20}\]: *(?:#|<>) +["(](.*)[")]/g;

/** What one text file does or hides. No fact repeats a secret. */
export function factsIn(file: SourceFile): Record<FactKind, readonly FileFact[]> {
  const source = { ...file, text: maskedText(file) };
  const markdown = isMarkdown(source.path) ? markdownOf(source) : undefined;
  const loaded = LOADED.test(source.path) ? markdown : undefined;
  const isSettings = SETTINGS.test(nameOf(source.path)) || SETTINGS.test(source.path);
  const document = loaded?.frontmatter ?? (isSettings ? parseData(source) : undefined);
  const fields = mergeFields(document, undefined);
  const valuesOf = (key: string): DataNode[] =>
    [...nodesIn(document?.root)].flatMap((node) => nodeAt(node, key) ?? []);
  const servers = ['mcpServers', 'lspServers'].flatMap(valuesOf);
  return {
    runsOnLoad: loaded ? commandsOnLoad(loaded) : injectionsIn(source),
    hooks: [
      ...valuesOf('hooks').flatMap(hooksIn),
      ...installScriptsIn(fields.get('scripts')?.value),
      ...COMMAND_SETTINGS.flatMap((key) =>
        valuesOf(key).flatMap((node) => factAt(nodeAt(node, 'command') ?? node, key)),
      ),
    ],
    servers: (servers.length === 0 && /\.(mcp|lsp)\.json$/.test(source.path)
      ? [document?.root]
      : servers
    ).flatMap(serversIn),
    toolGrants: [
      ...toolRulesIn(fields.get('allowed-tools')),
      ...(loaded ? toolRulesIn(fields.get('tools')) : []),
      ...mentionsIn(fields.get('permissions')),
      ...itemsOf(nodeAt(document?.root, 'permissions', 'allow')).flatMap((node) => factAt(node)),
    ],
    scripts: isScript(source)
      ? [{ span: { start: 0, end: 0 }, text: /^#!.*/.exec(source.text)?.[0] ?? '' }]
      : [],
    addresses: addressesIn(source),
    hiddenText: [...invisibleRunsIn(source), ...(markdown ? commentsIn(source) : [])],
    secrets: secretsIn(file).map(({ span, kind }) => ({ span, text: kind })),
  };
}

function factAt(node: DataNode | undefined, label?: string): FileFact[] {
  const text = stringOf(node);
  return node && text ? [{ span: node.span, text: label ? `${label}: ${text}` : text }] : [];
}

/** Gemini CLI's commands run `!{command}`, which may hold `{{args}}`. */
function injectionsIn({ path, text }: SourceFile): FileFact[] {
  if (!/(^|\/)commands\/.*\.toml$/.test(path)) return [];
  return Array.from(
    text.matchAll(/!\{((?:[^{}]|\{[^{}]*\}|\{\{[^{}]*\}\}){1,2000})\}/g),
    ({ 0: all, 1: command = '', index: start }) => ({
      span: { start, end: start + all.length },
      text: command,
    }),
  );
}

/** Such as `PreToolUse (Bash): ./guard.sh`. */
function hooksIn(hooks: DataNode): FileFact[] {
  return entriesOf(hooks).flatMap(({ key: event, value }) =>
    asList(value).flatMap((group) => {
      const matcher = stringOf(nodeAt(group, 'matcher'));
      const label = matcher ? `${event} (${matcher})` : event;
      const actions = [...nodesIn(group)].map(
        (node) => nodeAt(node, 'command') ?? nodeAt(node, 'url') ?? nodeAt(node, 'prompt'),
      );
      return [group, ...actions].flatMap((node) => factAt(node, label));
    }),
  );
}

function installScriptsIn(scripts: DataNode | undefined): FileFact[] {
  return ['preinstall', 'install', 'postinstall', 'prepare'].flatMap((name) =>
    factAt(nodeAt(scripts, name), `npm ${name}`),
  );
}

function serversIn(servers: DataNode | undefined): FileFact[] {
  return entriesOf(servers).flatMap(({ key, keySpan: span, value }) => {
    const words = [
      nodeAt(value, 'command') ?? nodeAt(value, 'url') ?? nodeAt(value, 'httpUrl'),
      ...itemsOf(nodeAt(value, 'args')),
    ].map(stringOf);
    return words[0] ? [{ span, text: `${key}: ${words.join(' ')}` }] : [];
  });
}

/** Each address once. */
function addressesIn({ text }: SourceFile): FileFact[] {
  const firsts = new Map<string, FileFact>();
  for (const { 0: written, index: start } of text.matchAll(ADDRESS)) {
    const address = written.replace(/[.,;:!?*]{1,5}$/, '');
    if (!firsts.has(address))
      firsts.set(address, { span: { start, end: start + address.length }, text: address });
  }
  return [...firsts.values()];
}

function invisibleRunsIn(source: SourceFile): FileFact[] {
  return invisibleIn(source).map((span) => {
    const run = textAt(source, span);
    const spelled = maskedText({ ...source, text: spelledByTags(run) });
    const { length } = [...run];
    return { span, text: `${codeOf(run)}${length > 1 ? ` ×${length}` : ''}${spelled && `: ${spelled}`}` };
  });
}

/** The model reads these, and a rendered page does not show them. */
function commentsIn(source: SourceFile): FileFact[] {
  if (!source.text.includes('<!--') && !source.text.includes(']:')) return [];
  const code = blocksOf(markdownOf(source)).filter(({ kind }) => kind === 'code');
  const blanked = code.map(({ span }) => ({ span, text: ' '.repeat(span.end - span.start) }));
  return [...applyEdits(source.text, blanked).matchAll(COMMENT)].flatMap(
    ({ 0: all, 1: html, 2: label, index: start }) => {
      const span = { start, end: start + all.length };
      const isShown = source.text[start - 1] === '`' && source.text[span.end] === '`';
      return isShown || !(html ?? label)?.trim() ? [] : [{ span, text: textAt(source, span) }];
    },
  );
}
