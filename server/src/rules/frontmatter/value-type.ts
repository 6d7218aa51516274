import * as l10n from '@vscode/l10n';
import type { Cause } from '../../hosts/load-status';
import { HOSTS, hostThat } from '../../hosts/profiles';
import { nameOfType, typeOf, type Key } from '../../formats/keys';
import { CONTRACT_KEYS } from '../../skill/contract';
import { POLICY_KEYS } from '../../skill/policy';
import { entriesOf, type DataDocument, type DataNode } from '../../formats/node';
import { textAt, type Location } from '../../base/source';
import { skillPlus } from '../example';
import { quoteFix, replaceFix } from '../fixes';
import { consequenceOf, verdict } from '../consequence';
import { isGarbled } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { oddColon } from '../syntax/line-mistakes';
import { linesIn } from '../syntax/mistake';
import { mistakeFixes } from '../syntax/yaml';
import { keyedDocuments } from './keys';
import { cutIn } from './yaml-cuts-text';

const CAUSES: Readonly<Record<string, readonly Cause[]>> = {
  name: ['name-not-text', 'no-name'],
  description: ['description-not-text', 'no-description'],
  metadata: ['metadata-not-map'],
};
const CHECKED_BY_VS_CODE = ['name', 'description', 'argument-hint'];

export const valueType: Rule = {
  id: 'value-type',
  severity: 'warning',
  summary: 'A value is valid YAML, but of another type than its key needs.',
  explanation: `YAML reads \`[city]\` as a list, \`2.10\` as the number 2.1 and \`"true"\` as text. A host that wants
another type drops the skill, rejects the value or ignores it. Only keys that a target host reads are checked. Where the
text was plainly meant as text, the safe fix puts it in quotes.`,
  examples: [
    { bad: skillPlus('argument-hint: [destination]'), good: skillPlus('argument-hint: "[destination]"') },
    { bad: skillPlus('metadata:', '  revision: 2.10'), good: skillPlus('metadata:', '  revision: "2.10"') },
  ],
  *check(context) {
    for (const { document, known } of keyedDocuments(context.skill)) {
      for (const entry of entriesOf(document.root)) {
        const { key, value } = entry;
        // YAML cuts this value short, and quoting only the part that it read would lose the rest.
        if (key === 'description' && cutIn(document.source, entry)) continue;
        const wanted = known.get(key);
        if (!wanted || key in CONTRACT_KEYS || key in POLICY_KEYS || isGarbled(document, value.span))
          continue;
        if (key === 'version') yield* alteredNumber(document, value);
        else if (wanted.hosts.some((host) => context.hosts.includes(host)))
          yield* mismatch(context, document, wanted, value);
        if (key === 'metadata')
          for (const inner of entriesOf(value)) yield* alteredNumber(document, inner.value);
      }
    }
  },
};

/** Whether YAML reads a number that is no longer spelt as it was written. */
export function isAlteredNumber({ source, span }: Location, node: DataNode | undefined): boolean {
  const written = textAt(source, span);
  const isAlias = written.startsWith('*');
  return (
    node?.kind === 'scalar' && typeof node.value === 'number' && String(node.value) !== written && !isAlias
  );
}

function* alteredNumber({ source }: DataDocument, node: DataNode): Generator<Problem> {
  const place = { source, span: node.span };
  if (node.kind !== 'scalar' || !isAlteredNumber(place, node)) return;
  const written = textAt(source, node.span);
  yield {
    ...place,
    // `1.0` becomes 1, which still reads as the same version.
    severity: /^\d+\.0$/.test(written) ? 'info' : 'warning',
    message: l10n.t(
      '{0} is read as the number {1}. Put it in quotes to keep it as written.',
      written,
      String(node.value),
    ),
    fixes: () => [quoteFix(place, 'safe')],
  };
}

function* mismatch(context: Context, document: DataDocument, key: Key, node: DataNode): Generator<Problem> {
  const actual = typeOf(node);
  if (!actual || key.types.includes(actual)) return;
  const { source } = document;
  const place = { source, span: node.span };
  const written = textAt(source, node.span);
  const causes = CAUSES[key.name] ?? [];
  if (key.types.includes('boolean')) {
    yield notBoolean(context, key, place);
    return;
  }

  const isInline = node.kind === 'scalar' || node.flow;
  const isQuotable =
    key.types.includes('text') && isInline && (document.format === 'yaml' || node.kind === 'scalar');
  const colon = key.types.includes('map') && linesIn(source.text, node.span).map(oddColon).find(Boolean);
  const rejecter = key.name === 'argument-hint' && hostThat('rejectsArgumentHintOfWrongType', context.hosts);
  const isHarmless = node.kind === 'scalar' && isQuotable && !consequenceOf(context, causes);
  yield {
    ...place,
    ...verdict(context, causes, {
      wrong: l10n.t(
        '"{0}" must be {1}, but this is read as {2}.',
        key.name,
        nameOfType(key.types[0]),
        nameOfType(actual),
      ),
      harmless: rejecter
        ? l10n.t('{0} rejects it.', rejecter.label)
        : l10n.t('A host may ignore or reject it.'),
      remedy: colon
        ? `${colon.wrong} ${colon.remedy}`
        : isQuotable
          ? l10n.t('Put it in quotes.')
          : l10n.t('For example: {0}', JSON.stringify(key.example)),
      otherwise: isHarmless ? 'info' : 'warning',
    }),
    fixes: () =>
      colon
        ? mistakeFixes(document, colon)
        : isQuotable
          ? [quoteFix(place, mayBeStructure(key, written) ? 'unsafe' : 'safe')]
          : [],
    isBuiltIntoVsCode:
      node.kind !== 'scalar' && CHECKED_BY_VS_CODE.includes(key.name) && !consequenceOf(context, causes),
  };
}

/** `["a"]`, `[a, b]` and `{a: b}` may be lists and maps on purpose, and `*a` is an alias. */
function mayBeStructure({ name }: Key, written: string): boolean {
  return /^[[{]\s*["']|^\*|\n/.test(written) || (name !== 'argument-hint' && /, |: /.test(written));
}

function notBoolean({ hosts }: Context, key: Key, place: Location): Problem {
  const word = textAt(place.source, place.span).replace(/["']/g, '').toLowerCase();
  const meant = /^(true|yes|on|1)$/.test(word)
    ? 'true'
    : /^(false|no|off|0)$/.test(word)
      ? 'false'
      : undefined;
  const intent = { values: [{ span: place.span, reads: meant === 'true' }] };
  return {
    ...place,
    severity: meant && hosts.every((host) => HOSTS[host].quirks?.acceptsLooseBooleans) ? 'info' : 'warning',
    message: l10n.t(
      '"{0}" must be true or false, without quotes, or a host may ignore or misread it.',
      key.name,
    ),
    fixes: () => (meant ? [{ ...replaceFix(place, meant, meant === word ? 'safe' : 'unsafe'), intent }] : []),
    isBuiltIntoVsCode: ['disable-model-invocation', 'user-invocable'].includes(key.name),
  };
}
