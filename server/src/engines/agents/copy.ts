import fs from 'node:fs/promises';
import path from 'node:path';
import { inTemporaryFolder } from '../../base/temporary';
import { catalogOf } from '../../catalog/catalog';
import type { Registry } from '../../project/registry';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import type { AgentId } from './ids';

/** A skill as the agent gets it. */
export interface Copy {
  readonly skill: Skill;
  /** What the agent may call it, the usual name first. */
  readonly names: readonly string[];
  readonly folderName: string;
}

/** The skills that the host would offer its model. The agent applies its own budget to them. */
export function copiesFor(registry: Registry, agent: AgentId): Copy[] {
  const taken = new Set<string>();
  return catalogOf(registry, agent, { contextTokens: Infinity })
    .entries.filter(({ skill }) => skill.enabled)
    .map(({ skill, name, alias }) => {
      let { folderName } = skill;
      for (let number = 2; taken.has(folderName.toLowerCase()); number++)
        folderName = `${skill.folderName}-${number}`;
      taken.add(folderName.toLowerCase());
      return { skill, folderName, names: alias ? [name, alias] : [name] };
    });
}

/** Only `SKILL.md` is copied, unsaved edits included: no script to run, no test to peek at, no hook. */
export function filesOf(copies: readonly Copy[], skillsFolder: string): Record<string, string> {
  return Object.fromEntries(
    copies.map(({ skill, folderName }) => [`${skillsFolder}/${folderName}/${SKILL_FILE}`, skill.source.text]),
  );
}

export function inTemporaryProject<Result>(
  files: Readonly<Record<string, string>>,
  use: (project: string) => Promise<Result>,
): Promise<Result> {
  return inTemporaryFolder('skilldesk-agent-', async (project) => {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(project, name);
      await fs.mkdir(path.dirname(file), { recursive: true });
      await fs.writeFile(file, text);
    }
    return use(project);
  });
}
