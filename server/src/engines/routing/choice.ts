import type { Form } from '../models/form';
import type { ChatReply } from '../models/chat';
import { withoutThinking } from '../models/thinking';
import type { JsonObject } from '../../formats/node';

/** A model's pick among some names. */
export interface Choice {
  /** As offered, where it is one of those; null for none. */
  readonly name: string | null;
  readonly reason?: string;
}

const NONE = /^(none|null|no[ _-](skill|group)|n\/a|无|没有)$/i;
// Whole sentences only: a notice from a server that is down may start with the same words.
const NONE_IN_PROSE = [
  /^(none( of (them|these|those|the))?|no)( (listed|available|installed))?( (skill|group)s?)? (fits?|appl(y|ies)|match(es)?|(is|are) (needed|relevant|suitable|applicable))( here|( (to|for))? (this|that|the|your)( (request|message|task|query))?)?$/i,
  /^no (matching|suitable|relevant|applicable) (skill|group)s?( found)?$/i,
  /^没有(合适|适用|匹配)的?(技能|分组)?$/,
];
const LABEL = /^(skill|group|answer)\s*[:：]\s*/i;
const LIKE_A_NAME = /^[a-z0-9]+(-[a-z0-9]+)+$/;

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
    read: (answer) => fromAnswer(subject, names, answer),
    readBare: (reply) => fromBareReply(names, reply),
    pick: { among: [...names, none], of: ({ name }) => name ?? none },
  };
}

function fromAnswer(subject: string, names: readonly string[], answer: JsonObject): Choice | undefined {
  const given = [subject, `${subject}_name`, 'name']
    .map((key) => answer[key])
    .find((value) => value !== undefined);
  // A gateway may pass its failure on as the reply.
  if (answer.error) return undefined;
  const reason = typeof answer.reason === 'string' ? answer.reason : undefined;
  if (given === null) return { name: null, reason };
  const written = typeof given === 'string' ? given.trim() : '';
  if (!written) return undefined;
  return { name: offered(names, written) ?? (NONE.test(written) ? null : written), reason };
}

/** Takes only what can be read one way. Prose that merely mentions a name may be turning it down. */
function fromBareReply(names: readonly string[], { text, toolCalls }: ChatReply): Choice | undefined {
  const [call] = toolCalls;
  if (call) {
    const name = offered(names, call.name);
    return name === undefined ? undefined : { name };
  }
  const said = withoutThinking(text);
  const written = said
    .replace(/[`"'*]/g, '')
    .replace(LABEL, '')
    .replace(/[.。]$/, '')
    .trim();
  const name = offered(names, written);
  if (name !== undefined) return { name };
  if (NONE.test(written)) return { name: null };
  if (NONE_IN_PROSE.some((sentence) => sentence.test(written))) return { name: null, reason: said };
  return LIKE_A_NAME.test(written) ? { name: written } : undefined;
}

function offered(names: readonly string[], written: string): string | undefined {
  const folded = written.toLowerCase();
  return names.includes(written) ? written : names.find((name) => name.toLowerCase() === folded);
}
