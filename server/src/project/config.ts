import * as l10n from '@vscode/l10n';
import { sourceFrom, type SourceFile } from '../base/source';
import type { Key } from '../formats/keys';
import { itemsOf, type DataDocument } from '../formats/node';
import { parseData } from '../formats/parse';
import {
  choice,
  flag,
  list,
  nonEmpty,
  number,
  object,
  oneOrMore,
  record,
  refine,
  text,
} from '../formats/readers';
import type { Reader, ValueOf } from '../formats/readers';
import { DEFAULT_CONTEXT_TOKENS, HOST_IDS } from '../hosts/ids';
import { FIELD_MAPPING } from '../skill/tests/inferred/mapping';

export const CONFIG_FILE = 'skilldesk.yaml';

export const RULE_LEVELS = ['off', 'info', 'warning', 'error'] as const;

const RULES = {
  ...record(choice(RULE_LEVELS), 'map-by-rule'),
  meaning: () => l10n.t('The level of each rule that should differ from its default.'),
  example: { 'description-overlap': 'error' },
};

const RESIDENT = {
  ...flag(),
  meaning: () => l10n.t('Whether "skilldesk serve" offers the skill as a tool of its own.'),
  example: true,
};

const SHARES = {
  ...record(
    refine(
      number(0),
      (node) => node.kind === 'scalar' && Number.isFinite(node.value) && Number(node.value) >= 0,
      () =>
        l10n.t('A share must be a number of at least 0, so this one counts as 0. Write it in digits alone.'),
    ),
  ),
  meaning: () =>
    l10n.t('The share of sessions that each version of the skill serves. 0 withdraws a version.'),
  example: { '1.0.0': 90, '1.1.0': 10 },
};

const LIMITS = object({
  descriptionTokens: limit(200, () => l10n.t('A description with more tokens gets a warning.')),
  whenToUseCharacters: limit(250, () =>
    l10n.t('A description should say when to use the skill within this many characters.'),
  ),
  bodyLines: limit(500, () => l10n.t('A body with more lines gets advice to split it.')),
  bodyTokens: limit(5000, () => l10n.t('A body with more tokens gets advice to split it.')),
  bodyLinesMax: limit(800, () => l10n.t('A body with more lines gets a warning.')),
  workflowDepth: limit(10, () => l10n.t('How deep skills may call one another.')),
  contextTokens: limit(DEFAULT_CONTEXT_TOKENS, () =>
    l10n.t("The size of the model's context, from which listing budgets are worked out."),
  ),
});

const OVERLAP = refine(
  nonEmpty(list(text('skill'))),
  (group) => itemsOf(group).length >= 2,
  () =>
    l10n.t(
      'An accepted overlap needs two or more skills, so this one is ignored. Write it as [one-skill, other-skill].',
    ),
);

const REQUIRE = object({
  frontmatter: {
    types: ['text', 'map'],
    // `teamSchemaOf` reads the value, as it may name another file.
    read: (node) => node !== undefined,
    meaning: () =>
      l10n.t('A JSON Schema that the frontmatter must fit, or the path of a file that holds one.'),
    example: 'frontmatter.schema.json',
  },
  files: {
    ...oneOrMore(text()),
    meaning: () => l10n.t("Files that every skill must have, as paths from the skill's folder."),
    example: ['README.md', 'evals/*.json'],
  },
  headings: {
    ...oneOrMore(text()),
    meaning: () => l10n.t('Headings that every body must have.'),
    example: ['Examples'],
  },
});

/** Every key of `skilldesk.yaml`. `Config`, the `invalid-config` rule, hover and completion all follow from it. */
export const CONFIG = object({
  hosts: {
    ...nonEmpty(oneOrMore(choice(HOST_IDS))),
    meaning: () => l10n.t('The hosts that the skills must work on. By default, their folders decide.'),
    example: ['claude-code', 'codex'],
  },
  exclude: {
    ...oneOrMore(text('folder')),
    meaning: () => l10n.t('Folders to leave out, as patterns in the syntax of .gitignore.'),
    example: ['drafts/'],
  },
  include: {
    ...oneOrMore(text('folder')),
    meaning: () =>
      l10n.t('Folders whose skills are real, although they look like fixtures, templates or examples.'),
    example: ['examples/'],
  },
  require: {
    ...REQUIRE,
    meaning: () => l10n.t("The team's own rules for every skill."),
    example: { files: ['README.md'] },
  },
  rules: RULES,
  skills: {
    ...record(object({ rules: RULES, resident: RESIDENT, shares: SHARES }), 'map-by-skill'),
    meaning: () => l10n.t('Settings for single skills, by the name of the skill.'),
    example: { 'get-forecast': { rules: { 'description-overlap': 'off' } } },
  },
  limits: {
    ...LIMITS,
    meaning: () => l10n.t('The numbers that the rules compare against.'),
    example: { descriptionTokens: 250 },
  },
  tests: {
    ...list(FIELD_MAPPING),
    meaning: () => l10n.t('How to read test files whose keys Skilldesk does not recognise.'),
    example: [{ files: 'qa/*.csv', query: 'said', expect: 'verdict' }],
  },
  acceptedOverlaps: {
    ...list(OVERLAP),
    meaning: () => l10n.t('Groups of skills that may overlap one another without a warning.'),
    example: [['get-forecast', 'plan-trip']],
  },
});

/** What `skilldesk.yaml` says. An invalid value keeps its default here, and a rule reports it. */
export interface Config extends ValueOf<typeof CONFIG> {
  readonly document: DataDocument | undefined;
}

export function readConfig(source: SourceFile | undefined): Config {
  const document = source && parseData(source);
  return { ...CONFIG.read(document?.root, { source: source ?? sourceFrom(CONFIG_FILE, '') }), document };
}

export const DEFAULT_CONFIG = readConfig(undefined);

function limit(fallback: number, meaning: Key['meaning']): Reader<number> & Pick<Key, 'meaning'> {
  const reader = refine(
    number(fallback),
    (node) => node.kind === 'scalar' && typeof node.value === 'number' && node.value >= 1,
    () => l10n.t('A limit must be a number of at least 1, so this one is ignored. Write it in digits alone.'),
  );
  return { ...reader, meaning };
}
