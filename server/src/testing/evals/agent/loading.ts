import { DRIVERS, type AgentId } from '../../../engines/agents/ids';
import type { ToolUse } from '../../../engines/agents/tasks/driver';
import { parseJsonObject } from '../../../formats/values';
import { SKILL_FILE } from '../../../skill/read';
import type { Skill } from '../../../skill/skill';

const LEADING_COMMAND = /^\s*(\/[\w:-]+)/g;

/** Codex has no tool for skills. So that checks fit every agent, a first reading counts as a call of `Skill`. */
export function withSkillCalls(
  calls: readonly ToolUse[],
  skills: readonly Skill[],
  skillsFolder: string,
): ToolUse[] {
  const unread = new Set(skills.filter((skill) => !calls.some((call) => activates(call, skill))));
  return calls.flatMap((call) => {
    const read = [...unread].filter((skill) => reads(call, skill, skillsFolder));
    for (const skill of read) unread.delete(skill);
    return [...read.map(({ name }) => ({ tool: 'Skill', input: JSON.stringify({ skill: name }) })), call];
  });
}

/** A skill that the prompt calls by name is loaded by the agent itself, with no call. */
export async function loadsAny(
  skills: readonly Skill[],
  agent: AgentId,
  prompt: string,
  calls: readonly ToolUse[],
): Promise<boolean> {
  const { mention = LEADING_COMMAND } = (await DRIVERS[agent]()).launcher;
  const named = [...prompt.matchAll(mention)].map(([, name]) => name);
  return skills.some(
    (skill) => named.some((name) => isNameOf(skill, name)) || calls.some((call) => activates(call, skill)),
  );
}

function activates({ tool, input, isError }: ToolUse, skill: Skill): boolean {
  if (tool !== 'Skill' || isError) return false;
  const { skill: name, name: called = name } = parseJsonObject(input) ?? {};
  return isNameOf(skill, called);
}

/** A command may start in the skill's folder without naming it, or fail after it has printed the file. */
function reads({ input, output = '', isError }: ToolUse, skill: Skill, skillsFolder: string): boolean {
  if (!input.includes(SKILL_FILE)) return false;
  const isNamed = input
    .split(`${skillsFolder}/${skill.folderName}`)
    .slice(1)
    .some((rest) => !/^[\w-]/.test(rest));
  return (isNamed && !isError) || (skill.description !== '' && output.includes(skill.description));
}

function isNameOf({ name, folderName }: Skill, called: unknown): boolean {
  return typeof called === 'string' && [name, folderName].includes(called.replace(/^.*[/:]/, ''));
}
