import * as l10n from '@vscode/l10n';
import { plural } from '../../base/labels';
import { HOST_IDS, type HostId } from '../../hosts/ids';
import { derived } from '../../base/derived';
import { derivedFrom } from '../../project/derived';
import { DEFAULT_CONFIG, type Config } from '../../project/config';
import type { Registry } from '../../project/registry';
import type { CatalogEntry } from '../../hosts/profile';
import { HOSTS } from '../../hosts/profiles';
import type { Catalog } from '../../catalog/catalog';
import { installationsOf } from '../../catalog/installations';
import type { Skill } from '../../skill/skill';
import { skillWith } from '../example';
import { sentences, shortList } from '../consequence';
import { valuePlace } from '../places';
import type { ExampleFiles, Problem, Rule } from '../rule';

const BUDGETED_HOSTS = HOST_IDS.filter((host) => 'fit' in HOSTS[host]);
/** How many times the assumed budget a host may have with its largest models. */
const LARGEST_MODEL = 3;
const MIN_MANY_LOST = 20;
/** Of a larger collection that is no plugin, users install a few. */
const MAX_INSTALLED_TOGETHER = 100;
const MAX_NAMED = 5;
const MAX_AFFECTED_SHOWN = 5;

const skills = (description: string): ExampleFiles => ({
  'skilldesk.yaml': 'limits:\n  contextTokens: 163000\n',
  ...skillWith(['name: pack-list', `description: ${description}`], '', '.claude/skills/pack-list'),
});

export const listingBudget: Rule = {
  id: 'listing-budget',
  severity: 'warning',
  summary: "The skills together exceed a host's budget for its listing.",
  explanation: `Claude Code gives its listing a share of the model's context, and its built-in skills take most of that with
a 200k-token model. The skills that no longer fit are listed by name alone, so they are rarely picked.

There is one finding for each host, on the first skill that loses. It is a warning if the skills alone exceed the budget
in the host's own folder, or three times the budget in a plugin, whose users may have a larger model. So it is if 20 skills lose,
except in a collection of over 100 that is no plugin. Otherwise it is info, as it is for further hosts after a warning. Set \`limits.contextTokens\` to your model's size to be warned of any loss, and see
\`skilldesk catalog\` for the whole listing.`,
  examples: [
    {
      bad: skills(`Use when packing ${'socks, shirts, '.repeat(30)}and hats.`),
      good: skills('Use when packing for a trip.'),
    },
  ],
  checkAmongOthers: ({ skill, registry }) => problemsBySkill(registry).get(skill) ?? [],
};

const problemsBySkill = derivedFrom('skills', (registry): Map<Skill, Problem[]> => {
  const problems = new Map<Skill, Problem[]>();
  for (const installation of installationsOf(registry)) {
    let isWarned = false;
    for (const host of BUDGETED_HOSTS) {
      const catalog = installation.catalog(host);
      const first = firstToLose(registry, catalog);
      if (!first) continue;
      const isSure = isSureToLose(registry.configOf(first), catalog, installation.isProject);
      // The remedy is the same for every host, so one warning is enough.
      const severity = !isWarned && isSure ? 'warning' : 'info';
      if (severity === 'warning') isWarned = true;
      const problem: Problem = { ...catalogProblem(host, catalog, first), severity };
      problems.set(first, [...(problems.get(first) ?? []), problem]);
    }
  }
  return problems;
});

// An edit changes the catalogs of one installation only.
const firstToLose = derived((registry: Registry, { overflow, entries }: Catalog): Skill | undefined => {
  const isChecked = ({ isUsers, skill }: CatalogEntry): boolean => !isUsers && !!registry.rootOf(skill);
  // A plugin's commands are not checked, so one of its skills reports for them.
  return (
    overflow.find(isChecked) ?? (overflow.some(({ prefix }) => prefix) ? entries.find(isChecked) : undefined)
  )?.skill;
});

function isSureToLose(
  { limits }: Config,
  { entries, overflow, budget }: Catalog,
  isProject: boolean,
): boolean {
  if (limits.contextTokens !== DEFAULT_CONFIG.limits.contextTokens) return true;
  const isPlugin = overflow.some(({ prefix }) => prefix);
  const isInstalledWhole = isProject || isPlugin || entries.length <= MAX_INSTALLED_TOGETHER;
  if (isInstalledWhole && overflow.length >= MIN_MANY_LOST) return true;
  // Little that an author can do makes room beside the built-in skills, so they do not count.
  const load = budget ? budget.needed / budget.limit : 0;
  return isProject ? load > 1 : isPlugin && load > LARGEST_MODEL;
}

const catalogProblem = derived(problemOf);

function problemOf(host: HostId, { budget, overflow }: Catalog, first: Skill): Problem {
  const { needed = 0, limit = 0, builtIn = 0, unit } = budget ?? {};
  const { label } = HOSTS[host];
  const names = shortList(
    overflow.slice(0, MAX_NAMED + 1).map(({ name }) => name),
    MAX_NAMED,
  );
  return {
    ...valuePlace(first, 'description'),
    message: sentences(
      unit === 'tokens'
        ? l10n.t(
            'These skills need {0} tokens in the listing of {1}, which has room for {2}.',
            needed,
            label,
            limit,
          )
        : l10n.t(
            'These skills need {0} characters in the listing of {1}, which has room for {2}.',
            needed,
            label,
            limit,
          ),
      builtIn > 0 && l10n.t('Its built-in skills take {0} of that.', builtIn),
      overflow.some(({ loss }) => loss === 'entry')
        ? l10n.t('It leaves out or cuts short {0}: {1}.', plural.skills(overflow.length), names)
        : l10n.t('It lists {0} without a description: {1}.', plural.skills(overflow.length), names),
      l10n.t('Shorten descriptions, or install fewer skills.'),
    ),
    related: overflow
      .slice(0, MAX_AFFECTED_SHOWN + 1)
      .filter(({ skill }) => skill !== first)
      .slice(0, MAX_AFFECTED_SHOWN)
      .map(({ skill, name }) => ({
        ...valuePlace(skill, 'description'),
        message: l10n.t('{0} is affected too', name),
      })),
  };
}
