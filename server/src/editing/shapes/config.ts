import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import type { Key } from '../../formats/keys';
import { DEFAULT_LIMITS, RULE_LEVELS, type Limits } from '../../project/config';
import { RULES } from '../../rules/all';
import { parentOf } from '../../base/paths';
import { pathShape, skillOffers } from './names';
import { listOf, mapOf, oneOrMore, type Member, type ShapeContext, type Shape } from './shape';

const NO_FILE = /^$/;

const LIMIT_MEANINGS: Record<keyof Limits, () => string> = {
  descriptionTokens: () => l10n.t('A description with more tokens gets a warning.'),
  whenToUseCharacters: () =>
    l10n.t('A description should say when to use the skill within this many characters.'),
  bodyLines: () => l10n.t('A body with more lines gets advice to split it.'),
  bodyTokens: () => l10n.t('A body with more tokens gets advice to split it.'),
  bodyLinesMax: () => l10n.t('A body with more lines gets a warning.'),
  workflowDepth: () => l10n.t('How deep skills may call one another.'),
  contextTokens: () => l10n.t("The size of the model's context, from which listing budgets are worked out."),
};

const RULES_KEY: Key = {
  name: 'rules',
  meaning: () => l10n.t('The level of each rule that should differ from its default.'),
  types: ['map'],
  keys: RULES.map(({ id, summary, severity }) => ({
    name: id,
    meaning: () => summary,
    types: ['text'],
    values: RULE_LEVELS,
    default: severity,
  })),
  example: { 'description-overlap': 'error' },
};

const CONFIG_KEYS: readonly Key[] = [
  {
    name: 'hosts',
    meaning: () => l10n.t('The hosts that the skills must work on. By default, their folders decide.'),
    types: ['list', 'text'],
    values: HOST_IDS,
    example: ['claude-code', 'codex'],
  },
  {
    name: 'exclude',
    meaning: () => l10n.t('Folders to leave out, as patterns in the syntax of .gitignore.'),
    types: ['list', 'text'],
    example: ['drafts/'],
  },
  RULES_KEY,
  {
    name: 'skills',
    meaning: () => l10n.t('Rule levels for single skills, by the name of the skill.'),
    types: ['map'],
    example: { 'get-forecast': { rules: { 'description-overlap': 'off' } } },
  },
  {
    name: 'limits',
    meaning: () => l10n.t('The numbers that the rules compare against.'),
    types: ['map'],
    keys: (Object.keys(LIMIT_MEANINGS) as (keyof Limits)[]).map((name) => ({
      name,
      meaning: LIMIT_MEANINGS[name],
      types: ['number'],
      default: DEFAULT_LIMITS[name],
    })),
    example: { descriptionTokens: 250 },
  },
  {
    name: 'acceptedOverlaps',
    meaning: () => l10n.t('Groups of skills that may overlap one another without a warning.'),
    types: ['list'],
    example: [['get-forecast', 'plan-trip']],
  },
];

export function configShape(setting: ShapeContext): Shape {
  const folder = parentOf(setting.source.path);
  const skillMember = (name: string): Member => ({
    name,
    meaning: () => l10n.t('Settings for this skill alone.'),
    types: ['map'],
  });
  return mapOf(CONFIG_KEYS, {
    exclude: () => oneOrMore(pathShape(setting, { folder, boundary: folder }, NO_FILE)),
    skills: () => ({
      members: () => skillOffers(setting).map(({ value }) => skillMember(String(value))),
      child: () => mapOf([RULES_KEY]),
    }),
    acceptedOverlaps: () => listOf(listOf({ offers: () => skillOffers(setting) })),
  });
}
