import * as l10n from '@vscode/l10n';
import { isDeepStrictEqual } from 'node:util';
import { oneLine } from '../../base/one-line';
import { entryOf, isJsonObject, nodeAt, type JsonObject } from '../../formats/node';
import { mentionOf } from '../../skill/mention';
import { setScalar } from '../../formats/edit';
import { mentionsIn } from '../../skill/fields';
import type { Field, Skill } from '../../skill/skill';
import { skillPlus } from '../example';
import { editFix } from '../fixes';
import { isGarbled } from '../places';
import type { Problem, Rule } from '../rule';
import { writtenContracts } from './contracts';
import { propertiesOf, requiredOf } from '../../formats/schema/flatten';

const TEXT_KEYS = ['name', 'version', 'description', 'group', 'enabled'];
const manifest = { 'pack-list/manifest.json': '{ "id": "pack-list", "version": "1.1.0" }\n' };

export const manifestMismatch: Rule = {
  id: 'manifest-mismatch',
  severity: 'warning',
  summary: '`manifest.json` and `SKILL.md` disagree.',
  explanation: `Your own agent reads the manifest, while other hosts and people read \`SKILL.md\`. Compared are the name,
version, description, \`group\`, \`enabled\`, permissions and dependencies, and in contracts the parameters' names, types
and whether they are required. The manifest's value is the one in force. A description that is only worded differently
gets info.`,
  examples: [
    {
      bad: { ...manifest, ...skillPlus('version: 1.0.0') },
      good: { ...manifest, ...skillPlus('version: 1.1.0') },
    },
  ],
  *check({ skill }) {
    if (skill.manifest?.faults.length !== 0) return;
    for (const key of TEXT_KEYS) yield* differingText(skill, key);
    for (const key of ['permissions', 'dependencies']) yield* differingList(skill, key);
    yield* differingContracts(skill);
  },
};

function* differingText({ markdown, manifest, fields }: Skill, key: string): Generator<Problem> {
  const frontmatter = markdown?.frontmatter;
  const field = fields.get(key);
  if (!frontmatter || !field || field.source !== manifest?.source) return;
  const path = key === 'version' && !nodeAt(frontmatter.root, key) ? ['metadata', key] : [key];
  const [own, inForce] = [
    mentionOf(frontmatter.source, nodeAt(frontmatter.root, ...path)),
    mentionOf(field.source, field.value),
  ];
  if (!own || !inForce || oneLine(own.text) === oneLine(inForce.text) || isGarbled(frontmatter, own.span))
    return;
  const title = l10n.t("Use the manifest's value");
  const value = field.value.kind === 'scalar' ? field.value.value : inForce.text;
  yield {
    ...own,
    severity: key === 'description' ? 'info' : 'warning',
    message:
      key === 'description'
        ? l10n.t(
            'manifest.json has another description, so agents choose this skill by different texts. Make them agree.',
          )
        : l10n.t(
            'manifest.json gives "{0}" as {1}, which overrides this value. Make them agree.',
            key,
            inForce.text,
          ),
    related: [{ ...inForce, message: l10n.t('In the manifest') }],
    fixes: () => [editFix(title, 'unsafe', own.source, ...setScalar(frontmatter, path, value))],
  };
}

function* differingList({ markdown, manifest }: Skill, key: string): Generator<Problem> {
  const [own, inForce] = [markdown?.frontmatter, manifest].map((document) => {
    const entry = entryOf(document?.root, key);
    return document && entry && { ...entry, source: document.source };
  });
  const texts = (field: Field): Set<string> => new Set(mentionsIn(field).map(({ text }) => text));
  if (!own || !inForce || isDeepStrictEqual(texts(own), texts(inForce))) return;
  yield {
    source: own.source,
    span: own.keySpan,
    message: l10n.t(
      'manifest.json has a different "{0}" list, which overrides this one. Make them agree.',
      key,
    ),
    related: [{ source: inForce.source, span: inForce.keySpan, message: l10n.t('In the manifest') }],
  };
}

function* differingContracts(skill: Skill): Generator<Problem> {
  const contracts = writtenContracts(skill);
  for (const contract of contracts) {
    const inForce = contracts.find(({ role }) => role === contract.role);
    if (!inForce || inForce === contract || inForce.declaredAt.source !== skill.manifest?.source) continue;
    const [own, other] = [signaturesOf(contract.schema), signaturesOf(inForce.schema)];
    const names = [...new Set([...own.keys(), ...other.keys()])].filter(
      (name) => own.get(name) !== other.get(name),
    );
    if (names.length === 0) continue;
    yield {
      ...contract.declaredAt,
      message: l10n.t(
        'The contract in manifest.json overrides this one, and differs in {0}. Make them agree.',
        names.join(', '),
      ),
      related: [{ ...inForce.declaredAt, message: l10n.t('In the manifest') }],
    };
  }
}

/** Each property's type, and whether it is required. */
function signaturesOf(schema: JsonObject): Map<string, string> {
  return new Map(
    Object.entries(propertiesOf(schema)).map(([name, property]) => [
      name,
      JSON.stringify([isJsonObject(property) && property.type, requiredOf(schema).includes(name)]),
    ]),
  );
}
