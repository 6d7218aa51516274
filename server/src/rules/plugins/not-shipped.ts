import * as l10n from '@vscode/l10n';
import { groupBy } from '../../base/group-by';
import { childPath, parentOf, relativePath, selfAndParents } from '../../base/paths';
import { derivedFrom } from '../../project/derived';
import { hostsInstalling, isLeftBehind, pluginsOf } from '../../project/plugins';
import { declarationOf, mentionAt } from '../../skill/plugins/manifest';
import { labelsOf } from '../consequence';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';
import { pluginWith } from './example';

/** Where skills belong, and where they are put by mistake. */
const SKILL_FOLDERS = ['skills', '.claude-plugin/skills', '.codex-plugin/skills'];
const NESTED = 'skills/trips/pack-list';

export const notShipped: Rule = {
  id: 'not-shipped',
  severity: 'warning',
  summary: "A skill in a plugin's `skills` folder is not shipped, or a marketplace leaves a plugin out.",
  explanation: `Claude Code and Gemini CLI look only directly inside a plugin's \`skills/\`, and a marketplace entry for the
repository's root ships only the skills that it lists. The others are lost without a word, and so are those in
\`.claude-plugin/skills/\`.

A plugin that the marketplace around it does not offer gets only info, as it may be unfinished. Skills elsewhere in the
repository, or inside another skill, are not reported; \`skilldesk catalog\` shows them all.`,
  examples: [{ bad: pluginWith({}, '', NESTED), good: pluginWith({ skills: './skills/trips' }, '', NESTED) }],
  *check({ skill, registry }) {
    const homes = pluginsBySkillFolder(registry);
    if (homes.size === 0) return;
    const around = [...selfAndParents(skill.folder)]
      .flatMap((folder) => homes.get(folder) ?? [])
      .sort((a, b) => a.position - b.position)
      .map(({ plugin }) => plugin);
    const hosts = [...new Set(around.flatMap(({ format }) => hostsInstalling(format)))];
    const missing = hosts.filter((host) => isLeftBehind(registry, skill, host));
    const [plugin] = around;
    if (!plugin || missing.length === 0) return;
    const outer = registry.ownerOf(parentOf(skill.folder));
    const isPutAway = /\/[._](?!\w+-plugin\/)/.test(skill.folder.slice(plugin.folder.length));
    if (isPutAway || (outer && parentOf(outer.folder).length > plugin.folder.length)) return;
    const path = `./${relativePath(plugin.folder, skill.folder)}`;
    const isInPlace = parentOf(skill.folder) === childPath(plugin.folder, 'skills');
    const message = isInPlace
      ? l10n.t(
          'No plugin ships this skill to {0}, so its users never get it. Add "{1}" to a plugin\'s "skills" in the manifest.',
          labelsOf(missing),
          path,
        )
      : l10n.t(
          'No plugin ships this skill to {0}, so its users never get it. Move it directly into skills/, and list it if the manifest lists skills.',
          labelsOf(missing),
        );
    yield { ...firstLineOf(skill.source), message };
  },
  *checkFile(file, { registry }) {
    if (file.kind !== 'plugin-manifest' || file.manifest.role !== 'plugin') return;
    const { format, folder } = file.manifest;
    const isOmitted = pluginsOf(registry).some(
      (plugin) =>
        plugin.format === format && plugin.folder === folder && plugin.failure === 'not-in-marketplace',
    );
    const name = mentionAt(declarationOf(file.manifest), 'name');
    if (!isOmitted || !name) return;
    const message = l10n.t(
      'The marketplace has no entry for this plugin, so nobody can install it from there. Add one.',
    );
    yield { source: name.source, span: name.span, message, severity: 'info' };
  },
};

const pluginsBySkillFolder = derivedFrom('layout', (registry) =>
  groupBy(
    pluginsOf(registry)
      .filter(({ isDeclared, failure }) => isDeclared && !failure)
      .flatMap((plugin, position) =>
        SKILL_FOLDERS.map((name) => ({ plugin, position, folder: childPath(plugin.folder, name) })),
      ),
    ({ folder }) => folder,
  ),
);
