import fs from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../../base/group-by';
import { inTemporaryFolder } from '../../base/temporary';
import { catalogOf } from '../../catalog/catalog';
import { shortNameOf } from '../../hosts/load-status';
import { isInstalledWith, shipmentOf } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import { plainName } from '../../skill/plugins/claude';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import type { Launcher, PluginCopy } from './driver';
import type { AgentId } from './ids';

/** A skill or a command as the agent gets it. */
export interface Copy {
  readonly skill: Skill;
  /** What the agent may call it, the usual name first. */
  readonly names: readonly string[];
  readonly folderName: string;
  /** From the temporary project. */
  readonly file: string;
}

/** What goes into the temporary project, and the arguments that load it. */
export interface Copies {
  readonly copies: readonly Copy[];
  readonly files: Readonly<Record<string, string>>;
  readonly args: readonly string[];
}

/**
 * What the host would offer its model. The agent applies its own budget to it. Only the Markdown file of each is
 * copied, unsaved edits included: no script to run, no test to peek at, no hook.
 */
export function copiesFor(
  registry: Registry,
  agent: AgentId,
  { skillsFolder, loadPlugin }: Launcher,
  onlyPlugin?: string,
): Copies {
  const entries = catalogOf(registry, agent, { contextTokens: Infinity })
    .entries.filter(({ skill }) => skill.enabled && isInstalledWith(registry, skill, onlyPlugin))
    .map((entry) => ({ entry, shipment: shipmentOf(registry, entry.skill, agent) }))
    .filter(({ shipment }) => loadPlugin ?? shipment?.kind !== 'command');
  const groups = groupBy(entries, ({ shipment }) => loadPlugin && shipment?.plugin.name);
  const copies: Copy[] = [];
  const files: Record<string, string> = {};
  const args: string[] = [];
  for (const [position, [plugin, members]] of [...groups].entries()) {
    const folder = `plugins/${position}`;
    const taken = new Set<string>();
    const commands: PluginCopy['commands'][number][] = [];
    for (const { entry, shipment } of members) {
      const { skill, name, alias } = entry;
      const short = shortNameOf(entry);
      const folderName = uniqueName(plugin === undefined ? skill.folderName : plainName(short), taken);
      const command = shipment?.kind === 'command' && `commands/${folderName}.md`;
      if (command) commands.push({ name: short, file: command, description: shipment?.description });
      const home = plugin === undefined ? skillsFolder : `${folder}/skills`;
      const file = command ? `${folder}/${command}` : `${home}/${folderName}/${SKILL_FILE}`;
      files[file] = skill.source.text;
      copies.push({
        skill,
        folderName,
        file,
        names: [plugin === undefined ? short : name, ...(alias ? [alias] : [])],
      });
    }
    const loading = plugin === undefined ? undefined : loadPlugin?.({ name: plugin, folder, commands });
    Object.assign(files, loading?.files);
    args.push(...(loading?.args ?? []));
  }
  return { copies, files, args };
}

function uniqueName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
  taken.add(name.toLowerCase());
  return name;
}

export function inTemporaryProject<Result>(
  files: Readonly<Record<string, string>>,
  use: (project: string) => Promise<Result>,
): Promise<Result> {
  return inTemporaryFolder('skilldesk-agent-', async (project) => {
    await writeFiles(project, files);
    return use(project);
  });
}

export async function writeFiles(folder: string, files: Readonly<Record<string, string>>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const file = path.resolve(folder, name);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, text);
  }
}
