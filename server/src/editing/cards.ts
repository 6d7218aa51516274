import * as l10n from '@vscode/l10n';
import { HOST_IDS, type HostId } from '../hosts/ids';
import type { ValueType } from '../formats/keys';
import { HOSTS } from '../hosts/profiles';
import type { Registry } from '../project/registry';
import { nearestRivals } from '../matching/rivals';
import type { DataDocument, Json, JsonObject } from '../formats/node';
import { spellBlock } from '../formats/spell';
import { listIn } from '../formats/schema/flatten';
import type { Skill } from '../skill/skill';
import { countTokens } from '../skill/tokens';
import { relativePath } from '../base/paths';
import { bullets, code, link, paragraphs, plain, table } from './markup';
import { parametersOf, typesOf, type Parameter } from './parameters';
import type { Member } from './shapes/shape';

const MAX_ROWS = 50;
const MAX_SHARED_WORDS = 5;

/** The meaning is the first paragraph, so that a client that already shows one can leave it out. */
export function keyCard(
  key: Member,
  format: DataDocument['format'],
  targets: readonly HostId[] = [],
): string {
  const types = key.types.map(typeName).join(' / ');
  const isUnread = key.hosts && targets.length > 0 && !key.hosts.some((host) => targets.includes(host));
  const facts = bullets([
    types && (key.isRequired ? l10n.t('Type: {0}, required', types) : l10n.t('Type: {0}', types)),
    key.values && l10n.t('Values: {0}', key.values.map(code).join(', ')),
    key.default !== undefined && l10n.t('Default: {0}', literal(key.default)),
    key.limits && l10n.t('Limits: {0}', plain(key.limits())),
    key.hosts && key.hosts.length > 0 && l10n.t('Read by: {0}', hostNames(key.hosts)),
    isUnread && l10n.t('No host that this skill targets reads it.'),
  ]);
  return paragraphs(plain(key.meaning()), facts, exampleOf(key, format));
}

export function skillCard(registry: Registry, skill: Skill): string {
  const shapes = {
    instruction: l10n.t('instruction skill'),
    executable: l10n.t('executable skill'),
    composite: l10n.t('composite skill'),
  };
  const head = [
    `**${plain(skill.name)}**`,
    skill.title && plain(skill.title),
    skill.version && plain(skill.version.text),
    shapes[skill.shape],
    !skill.enabled && l10n.t('disabled'),
  ];
  const needs = [...new Set(skill.needs.map(({ text }) => code(text)))];
  return paragraphs(
    head.filter(Boolean).join(' · '),
    plain(skill.description),
    skill.parameters && parameterTable(skill.parameters),
    bullets([
      skill.group && l10n.t('Group: {0}', plain(skill.group)),
      needs.length > 0 && l10n.t('Needs: {0}', needs.join(', ')),
      l10n.t('Hosts: {0}', hostNames(registry.targetsOf(skill))),
    ]),
    link(relativePath(skill.boundary, skill.file), skill.file),
  );
}

export function descriptionCard(registry: Registry, skill: Skill): string {
  const { description } = skill;
  const rivals = nearestRivals(registry, skill).map(({ skill: rival, score, contestedWords }) => [
    link(rival.name, rival.file),
    `${Math.round(score * 100)}%`,
    plain(contestedWords.slice(0, MAX_SHARED_WORDS).join(', ')),
  ]);
  return paragraphs(
    `**${l10n.t('{0} characters · {1} tokens', Array.from(description).length, countTokens(description))}**`,
    rivals.length > 0
      ? table([l10n.t('Nearest rivals'), l10n.t('Similarity'), l10n.t('Shared words')], rivals)
      : l10n.t('No other skill comes near this description.'),
  );
}

/** Empty for a schema with no properties. */
export function parameterTable(schema: JsonObject): string {
  const parameters = parametersOf(schema);
  if (parameters.length === 0) return '';
  const head = [l10n.t('Name'), l10n.t('Type'), l10n.t('Required'), l10n.t('Default'), l10n.t('Description')];
  return paragraphs(
    table(head, parameters.slice(0, MAX_ROWS).map(parameterRow)),
    parameters.length > MAX_ROWS && l10n.t('{0} more are not shown.', parameters.length - MAX_ROWS),
  );
}

function parameterRow({ name, schema, need }: Parameter): string[] {
  const needs = { required: l10n.t('yes'), alternative: l10n.t('as an alternative'), optional: l10n.t('no') };
  const values = listIn(schema.enum).map(literal).join(', ');
  return [
    code(name),
    [plain(typesOf(schema).join(' / ')), values].filter(Boolean).join(': '),
    needs[need],
    schema.default === undefined ? '' : literal(schema.default),
    typeof schema.description === 'string' ? plain(schema.description) : '',
  ];
}

function exampleOf({ name, example }: Member, format: DataDocument['format']): string | undefined {
  if (example === undefined) return undefined;
  const lines =
    format === 'json' ? [`"${name}": ${JSON.stringify(example, null, 2)}`] : spellBlock({ [name]: example });
  return ['```' + format, ...lines, '```'].join('\n');
}

function literal(value: Json): string {
  return code(typeof value === 'string' && value ? value : JSON.stringify(value));
}

function hostNames(hosts: readonly HostId[]): string {
  return hosts.length === HOST_IDS.length
    ? l10n.t('every host')
    : hosts.map((host) => HOSTS[host].label).join(', ');
}

function typeName(type: ValueType): string {
  return {
    text: l10n.t('text'),
    boolean: l10n.t('true or false'),
    number: l10n.t('number'),
    list: l10n.t('list'),
    map: l10n.t('map'),
  }[type];
}
