import * as l10n from '@vscode/l10n';
import { derived } from '../../base/derived';
import { childPath } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import { closestTo } from '../../formats/closest';
import { entriesOf, isNull, itemsOf, nodeAt, stringOf, type DataDocument } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { hostThat } from '../../hosts/profiles';
import { filesOf, namedTextFile } from '../../project/skill-files';
import { OPENAI_SETTINGS } from '../../skill/read';
import { sentences } from '../consequence';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import { firstLineOf } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { existsIn } from './places';

const IMPLICIT = 'allow_implicit_invocation';
const SECTIONS: Readonly<Record<string, readonly string[]>> = {
  interface: [
    'display_name',
    'short_description',
    'default_prompt',
    'icon_small',
    'icon_large',
    'brand_color',
  ],
  policy: [IMPLICIT, 'products'],
  dependencies: ['tools'],
};
const MAX_LENGTHS = { display_name: 64, short_description: 1024, default_prompt: 1024 };

/** `message` says what is wrong and what to do. */
type Fault = Omit<Problem, 'source'> & { readonly key: string; readonly meant?: string };

export const openaiSettings: Rule = {
  id: 'openai-settings',
  severity: 'warning',
  summary: 'Codex ignores `agents/openai.yaml`, or a value in it.',
  explanation: `This file gives a skill its title and icon in Codex, and can hide it from the model. Codex loads the skill
without a word when the file is wrong, so a skill that was meant to run only on request is offered after all. Checked are the
file's name and syntax, misspelt and misplaced keys, lengths, the colour, the icons and the tools that it depends on.`,
  examples: [
    {
      bad: { ...skillPlus(), [`pack-list/${OPENAI_SETTINGS}`]: `${IMPLICIT}: false\n` },
      good: { ...skillPlus(), [`pack-list/${OPENAI_SETTINGS}`]: `policy:\n  ${IMPLICIT}: false\n` },
    },
  ],
  *check(context) {
    const { skill, registry, hosts } = context;
    const host =
      skill.entries.some(({ name }) => name === 'agents') && hostThat('readsOpenaiSettings', hosts);
    if (!host) return;
    const path = childPath(skill.folder, OPENAI_SETTINGS);
    const source = namedTextFile(registry, skill, path);
    if (!source) {
      const misnamed = filesOf(registry, skill).files.find((file) => file === path.replace(/yaml$/, 'yml'));
      const other = misnamed && namedTextFile(registry, skill, misnamed);
      if (other)
        yield {
          ...firstLineOf(other),
          message: l10n.t('{0} reads only {1}. Rename this file.', host.label, OPENAI_SETTINGS),
        };
      return;
    }
    const document = documentOf(source);
    const [fault] = document.faults;
    if (fault) {
      const message = l10n.t(
        'This is not valid YAML, so {0} ignores the whole file. Correct it.',
        host.label,
      );
      yield { source, span: fault.span, message };
      return;
    }
    for (const { key, meant, ...problem } of [...keyFaults(document), ...valueFaults(context, document)]) {
      yield {
        ...problem,
        source,
        message: sentences(l10n.t('{0} ignores "{1}".', host.label, key), problem.message),
        fixes: () => (meant ? [replaceFix({ source, span: problem.span }, meant)] : []),
      };
    }
  },
};

const documentOf = derived((source: SourceFile) => parseData(source));

function* keyFaults({ root }: DataDocument): Generator<Fault> {
  const places = [
    [root, Object.keys(SECTIONS)] as const,
    ...Object.entries(SECTIONS).map(([name, keys]) => [nodeAt(root, name), keys] as const),
  ];
  for (const [node, known] of places) {
    for (const { key, keySpan: span } of entriesOf(node).filter((entry) => !known.includes(entry.key))) {
      const meant = closestTo(key, known);
      const section = Object.keys(SECTIONS).find(
        (name) => name !== 'dependencies' && SECTIONS[name]?.includes(key),
      );
      if (meant) yield { key, span, meant, message: l10n.t('Did you mean "{0}"?', meant) };
      else if (section) yield { key, span, message: l10n.t('Move "{0}" under "{1}".', key, section) };
    }
  }
}

function* valueFaults(context: Context, { root }: DataDocument): Generator<Fault> {
  const implicit = nodeAt(root, 'policy', IMPLICIT);
  if (implicit && !(implicit.kind === 'scalar' && typeof implicit.value === 'boolean'))
    yield { key: IMPLICIT, span: implicit.span, message: l10n.t('Write true or false, without quotes.') };
  for (const [key, max] of Object.entries(MAX_LENGTHS)) {
    const node = nodeAt(root, 'interface', key);
    if (node && [...(stringOf(node) ?? '')].length > max)
      yield { key, span: node.span, message: l10n.t('Shorten it to {0} characters.', max) };
  }
  const colour = nodeAt(root, 'interface', 'brand_color');
  if (colour && !/^#[\da-f]{6}$/i.test(stringOf(colour) ?? ''))
    yield {
      key: 'brand_color',
      span: colour.span,
      message: l10n.t('Write a colour as "#RRGGBB", in quotes.'),
    };
  for (const key of ['icon_small', 'icon_large']) {
    const node = nodeAt(root, 'interface', key);
    if (!node || isNull(node)) continue;
    const path = stringOf(node) ?? '';
    // A plugin's skills may share the plugin's own assets.
    if (!/^(\.\.?\/)*assets\//.test(path) || !existsIn(context, context.skill.folder, path))
      yield {
        key,
        span: node.span,
        message: l10n.t('Name a file that exists in the skill\'s "assets" folder.'),
      };
  }
  for (const tool of itemsOf(nodeAt(root, 'dependencies', 'tools')))
    if (!nodeAt(tool, 'type') || !nodeAt(tool, 'value'))
      yield { key: 'tools', span: tool.span, message: l10n.t('Give the tool both "type" and "value".') };
}
