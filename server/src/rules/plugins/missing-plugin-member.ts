import * as l10n from '@vscode/l10n';
import { groupBy } from '../../base/group-by';
import { childPath, isInside, nameOf } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import { entryOf } from '../../formats/node';
import { derivedFrom } from '../../project/derived';
import { agentsOf, commandsOf, declaredPluginsOf, pluginsOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import { mentionIn, mentionsIn } from '../../skill/fields';
import { readFrontmatter } from '../../skill/frontmatter';
import { narrow } from '../../skill/mention';
import { mentionAt } from '../../skill/plugins/manifest';
import type { Plugin } from '../../skill/plugins/plugin';
import type { Mention } from '../../skill/skill';
import { derivedFromText } from '../../base/derived';
import { matchesOnLines } from '../../base/line-matches';
import { replaceFix } from '../fixes';
import { asOne } from '../repeats';
import type { ExampleFiles, Problem, Rule } from '../rule';
import { skillNamesIn, unknownWord } from '../spelling';
import { pluginWith } from './example';

/** `/plugin:name`, or `plugin:name` as what the Skill tool or a subagent is given. Anything looser could be a label. */
const CALL =
  /(?<=(?:^|[\s`"'(])\/|\b(?:Skill\(|(?:skill|subagent_type|agent)"? ?[:=] ?)["'`]?)[\w-]+(?::[\w-]+)+(?![\w*<{[:/-]|\.\w)|(?<=`)[\w-]+(?::[\w-]+)+(?=` (?:skill|agent|subagent)\b)/gm;

const agent = (skill: string): ExampleFiles => ({
  ...pluginWith(),
  'agents/planner.md': `---\nname: planner\ndescription: Plans a whole trip.\nskills:\n  - ${skill}\n---\n`,
});

export const missingPluginMember: Rule = {
  id: 'missing-plugin-member',
  severity: 'warning',
  summary: "A plugin's agent, command or skill names a skill, command or agent that is not there.",
  explanation: `An agent's \`skills\` are looked up by name, and one that matches nothing is skipped without a word. A call such
as \`/travel:pack-list\` in a text fails when the model follows it. Calls are checked only for the plugins in this
project, and only where they are plainly calls. Repeats in a file make one finding.`,
  examples: [
    { bad: agent('skills/pack-list'), good: agent('pack-list') },
    {
      bad: pluginWith({}, 'Start again with /travel:packlist.'),
      good: pluginWith({}, 'Start again with /travel:pack-list.'),
    },
  ],
  checkAmongOthers: ({ skill, registry }) =>
    declaredPluginsOf(registry, skill).length > 0 ? deadCalls(registry, skill.source) : [],
  checkFile({ kind, source }, { registry }) {
    if (kind === 'command') return deadCalls(registry, source);
    return kind === 'agent' ? [...deadPreloads(registry, source), ...deadCalls(registry, source)] : [];
  },
};

const callsIn = derivedFromText((source: SourceFile): Mention[] =>
  matchesOnLines(source.text, /:[\w-]/g, CALL).map(({ 0: text, index: start }) => ({
    source,
    text,
    span: { start, end: start + text.length },
  })),
);

function deadCalls(registry: Registry, source: SourceFile): Problem[] {
  const dead = callsIn(source).flatMap(({ span, text }) => {
    const plugin = text.slice(0, text.indexOf(':'));
    const name = text.slice(plugin.length + 1);
    const names = namesIn(registry, plugin);
    // Capitals, as in `travel:pack-NAME`, mark a blank to fill in.
    if (!names || names.has(name) || /\b[A-Z]{2,}\b/.test(name)) return [];
    const problem = unknownWord({ source, span }, name, names, {
      wrong: l10n.t(
        'The plugin "{0}" has no skill, command or agent named "{1}", so this leads nowhere.',
        plugin,
        name,
      ),
      remedy: l10n.t('Correct the name, or remove the mention.'),
    });
    // Names that resemble none of the plugin's are missing for one reason, such as a move to another plugin.
    return { ...problem, causes: [text], group: problem.fixes ? text : plugin };
  });
  return [...groupBy(dead, ({ group }) => group).values()].flatMap(asOne);
}

function deadPreloads(registry: Registry, source: SourceFile): Problem[] {
  const entry = entryOf(readFrontmatter(source)?.root, 'skills');
  const known = new Set([
    ...skillNamesIn(registry),
    ...pluginsOf(registry).flatMap(({ commands }) => commands.map(({ name }) => name)),
  ]);
  return mentionsIn(entry && { ...entry, source })
    .flatMap(({ span, text }) =>
      (text.match(/[^\s,]+/g) ?? []).map((name) => ({ name, span: narrow(source, span, name) })),
    )
    .flatMap(({ name, span }): Problem[] => {
      const [plugin = '', ...rest] = name.split(':');
      // A plugin from elsewhere may well have it.
      if (rest.length > 0 ? namesIn(registry, plugin)?.has(rest.join(':')) !== false : known.has(name))
        return [];
      const problem = unknownWord({ source, span }, name, known, {
        wrong: l10n.t('No skill is named "{0}", so the agent starts without it.', name),
        remedy: l10n.t('Add that skill, or correct the name.'),
      });
      const inPath = name.split('/').findLast((part) => known.has(part));
      return [inPath ? { ...problem, fixes: () => [replaceFix({ source, span }, inPath)] } : problem];
    });
}

const pluginsByName = derivedFrom('layout', (registry) =>
  groupBy(
    pluginsOf(registry).filter(({ isDeclared }) => isDeclared),
    ({ name }) => name,
  ),
);

/** All that may follow `plugin:`. Undefined for a plugin that is not in the project. */
const namesIn = derivedFrom('skills', (registry, name: string): ReadonlySet<string> | undefined => {
  const plugins = pluginsByName(registry).get(name);
  return (
    plugins &&
    new Set(plugins.flatMap((plugin) => [...skillNames(registry, plugin), ...otherNames(registry, plugin)]))
  );
});

/** The folders count too, as the registry holds only the skills that were asked for. */
function skillNames(registry: Registry, { skills, folder }: Plugin): string[] {
  return [
    ...skills.map((skill) => skill.name ?? nameOf(skill.folder)),
    ...registry.skills.filter((skill) => isInside(folder, skill.folder)).map(({ name }) => name),
  ];
}

const otherNames = derivedFrom('layout', (registry, plugin: Plugin): string[] => [
  ...[...plugin.commands, ...plugin.agents].map(({ name }) => name),
  // A workflow script is called like a command.
  ...registry.workspace
    .list(childPath(plugin.folder, 'workflows'))
    .map(({ name }) => name.replace(/\.\w+$/, '')),
  ...commandsOf(registry, plugin).flatMap((command) => mentionIn(command.fields.get('name'))?.text ?? []),
  ...agentsOf(registry, plugin).flatMap(({ name, source }) => {
    const declared = mentionAt({ source, node: readFrontmatter(source)?.root }, 'name')?.text;
    return declared ? [declared, name.replace(/[^:]+$/, () => declared)] : [];
  }),
]);
