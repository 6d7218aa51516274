import type { Form } from '../models/ask';
import type { ChatReply } from '../models/chat';
import { withoutThinking } from '../models/json';
import type { JsonObject } from '../skill/data/node';

/** A model's pick among some names. */
export interface Choice {
  /** As offered, where it is one of those; null for none. */
  readonly name: string | null;
  readonly reason?: string;
}

const NONE = /^(none|null|no[ _-](skill|group)|n\/a|无|没有)$/i;
const NONE_IN_PROSE = /^(none\b|no (\w+ )?(skills?|groups?)\b|没有(合适|适用|匹配))/i;
const LABEL = /^(skill|group|answer)\s*[:：]\s*/i;
const LIKE_A_NAME = /^[a-z0-9]+([_-][a-z0-9]+)+$/;

export function choiceForm(subject: 'skill' | 'group', names: readonly string[]): Form<Choice> {
  const none = names.includes('none') ? `no-${subject}` : 'none';
  return {
    name: `choose_${subject}`,
    description: `Name the one ${subject} that should handle the request, or "${none}".`,
    parameters: {
      type: 'object',
      properties: {
        [subject]: { type: 'string', enum: [...new Set(names), none] },
        reason: { type: 'string', description: 'One short sentence.' },
      },
      required: [subject],
    },
    read: (answer, reply) => fromAnswer(subject, names, answer) ?? fromBareReply(names, reply),
  };
}

function fromAnswer(subject: string, names: readonly string[], answer: JsonObject = {}): Choice | undefined {
  const given = [subject, `${subject}_name`, 'name']
    .map((key) => answer[key])
    .find((value) => value !== undefined);
  const reason = typeof answer.reason === 'string' ? answer.reason : undefined;
  if (given === null) return { name: null, reason };
  const written = typeof given === 'string' ? given.trim() : '';
  if (!written) return undefined;
  return { name: offered(names, written) ?? (NONE.test(written) ? null : written), reason };
}

/** Takes only what can be read one way. Prose that merely mentions a name may be turning it down. */
function fromBareReply(names: readonly string[], { text, toolCalls, isCut }: ChatReply): Choice | undefined {
  const [call] = toolCalls;
  if (call) {
    const name = offered(names, call.name);
    return name === undefined ? undefined : { name };
  }
  if (isCut) return undefined;
  const said = withoutThinking(text);
  const written = said
    .replace(/[`"'*]/g, '')
    .replace(LABEL, '')
    .replace(/[.。]$/, '')
    .trim();
  const name = offered(names, written);
  if (name !== undefined) return { name };
  if (NONE.test(written)) return { name: null };
  if (NONE_IN_PROSE.test(written) && !names.some((known) => said.includes(known)))
    return { name: null, reason: said };
  return LIKE_A_NAME.test(written) ? { name: written } : undefined;
}

function offered(names: readonly string[], written: string): string | undefined {
  const folded = written.toLowerCase();
  return names.includes(written) ? written : names.find((name) => name.toLowerCase() === folded);
}
