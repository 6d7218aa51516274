import * as l10n from '@vscode/l10n';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import type { Copy } from './copy';
import type { AgentEvent } from './driver';

/** A name with no skill is one of the agent's own skills, or one that does not exist. Neither is "none". */
export interface AgentChoice {
  readonly skill: Skill | undefined;
  readonly name: string | undefined;
}

interface AgentContext {
  readonly label: string;
  readonly copies: readonly Copy[];
  /** Of every skill under test, also those that the host drops. */
  readonly names: ReadonlySet<string>;
  /** The temporary project's own name, which no other path contains. */
  readonly projectName: string;
}

/** Undefined while the agent has not chosen: another tool may well come before the skill. */
export function choiceIn(event: AgentEvent, context: AgentContext): AgentChoice | undefined {
  switch (event.kind) {
    case 'activated': {
      const copy = context.copies.find(({ names }) => names.includes(event.name));
      return copy ? picked(copy) : another(event.name, context);
    }
    case 'tool':
      return choiceInToolInput(event.input, context);
    case 'finished':
      return { skill: undefined, name: undefined };
    case 'failed':
      throw new UserError(l10n.t('{0} gave no answer: {1}', context.label, event.message));
    default:
      return undefined;
  }
}

function choiceInToolInput(input: string, context: AgentContext): AgentChoice | undefined {
  const text = input
    .replace(/\\+/g, '/')
    .replace(/\bcd ([^\s;&]+?)\/? ?(?:&&|;)[^/]{0,80} SKILL\.md/, '$1/SKILL.md');
  for (const before of text.split('/SKILL.md').slice(0, -1)) {
    const namesakes = context.copies.filter(({ folderName }) => before.endsWith(`/${folderName}`));
    const copy = namesakes.find(({ file }) => `${before}/SKILL.md`.endsWith(file)) ?? namesakes[0];
    const folderName = copy?.folderName ?? before.slice(before.lastIndexOf('/') + 1);
    // A pattern only searches for skills.
    if (folderName.includes('*')) continue;
    const parent =
      before
        .slice(0, -folderName.length)
        .split(/[\s'"]/)
        .at(-1) ?? '';
    const isInProject =
      parent.includes(context.projectName) ||
      /^r\d+\/$/.test(parent) ||
      `${parent.replace(/^\.\//, '')}${folderName}/SKILL.md` === copy?.file;
    return copy && isInProject ? picked(copy) : another(folderName, context);
  }
  return undefined;
}

function picked({ skill }: Copy): AgentChoice {
  return { skill, name: skill.name };
}

function another(name: string, { names, label }: AgentContext): AgentChoice {
  // A plugin's skill is called `plugin:name`.
  if (!names.has(name.slice(name.lastIndexOf(':') + 1))) return { skill: undefined, name };
  throw new UserError(
    l10n.t(
      '{0} took an installed skill named "{1}" instead of the one under test, so nothing was measured. Remove or rename the installed one.',
      label,
      name,
    ),
  );
}
