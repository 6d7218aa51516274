import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../../hosts/folders';
import { hostThat } from '../../hosts/profiles';
import { pluginOf } from '../../project/plugins';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { valuePlace } from '../places';
import type { Rule } from '../rule';

export const builtInName: Rule = {
  id: 'built-in-name',
  severity: 'warning',
  summary: 'A skill has the name of a built-in command.',
  explanation: `A skill named \`help\`, \`clear\` or \`status\` competes with Claude Code's own command: typing the name can
run the skill instead. A name that only a bundled skill or a rarely used command has, such as \`review\`, may be meant to
replace it: that gets info, and only in the host's own folder. So does a plugin's skill, which can be typed with its prefix.`,
  examples: [
    {
      bad: skillWith(['name: export', DESCRIPTION], '', 'export'),
      good: skillWith([NAME, DESCRIPTION]),
    },
  ],
  *check({ skill, registry, hosts }) {
    const host = hostThat('commands', hosts);
    const { essential = [], other = [] } = host?.quirks?.commands ?? {};
    const name = [skill.name, skill.folderName].find(
      (each) => essential.includes(each) || other.includes(each),
    );
    if (!host || !name) return;
    const isEssential = essential.includes(name);
    if (!hostFolderOf(skill.folder) && (!isEssential || name !== skill.name)) return;
    yield {
      ...valuePlace(skill, 'name'),
      severity: isEssential && !pluginOf(registry, skill) ? 'warning' : 'info',
      message: l10n.t(
        '{0} has a command /{1} of its own, so typing it may run the wrong one. Give the skill a more specific name.',
        host.label,
        name,
      ),
    };
  },
};
