import * as l10n from '@vscode/l10n';
import { ask } from '../models/ask';
import type { Chat } from '../models/chat';
import { ModelError } from '../models/errors';
import type { Form } from '../models/form';
import { isJsonObject, type JsonObject } from '../../formats/node';
import { spellPath } from '../../formats/schema/pointer';
import { validateValue } from '../../formats/schema/validate';
import type { Skill } from '../../skill/skill';
import { UserError } from '../../base/faults';
import { ungroundedIn } from './grounding';
import { argumentsPrompt, conversationOf } from './prompts';
import type { ArgumentProblem, RouteRequest, RouteResult } from './types';

// OpenAI and Anthropic refuse a tool whose schema has these at its top. The prompt shows the whole contract.
const NOT_FOR_TOOLS = new Set(['oneOf', 'anyOf', 'allOf', 'not', 'enum', '$schema']);

/** Has the model fill the skill's contract, and checks what it gave. Undefined when there is no contract. */
export async function fillArguments(
  model: Chat,
  skill: Skill,
  request: RouteRequest,
  signal: AbortSignal | undefined,
): Promise<RouteResult['arguments']> {
  const contract = skill.parameters;
  if (!contract) return undefined;
  const fault = faultOf(contract);
  if (fault) return { values: {}, problems: [{ path: '', kind: 'invalid', message: fault }] };

  const messages = conversationOf(request);
  const question = { system: argumentsPrompt(skill), messages };
  let values: JsonObject;
  try {
    values = await ask(model, question, argumentsForm(contract), { signal, run: request.run });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const message = l10n.t('The skill was chosen, but asking for its arguments failed. {0}', error.message);
    return { values: {}, problems: [{ path: '', kind: 'unanswered', message }] };
  }
  const broken = validateValue(contract, values).map(({ path, kind, message }): ArgumentProblem => ({
    path: spellPath(path),
    kind: kind === 'unknown' ? 'invalid' : kind,
    message,
  }));
  const conversation = messages.map(({ text }) => text).join('\n');
  return { values, problems: [...broken, ...ungroundedIn(values, contract, conversation)] };
}

/** Why the request for the arguments failed, if it did. */
export function whyUnanswered(filled: RouteResult['arguments']): string | undefined {
  return filled?.problems.find(({ kind }) => kind === 'unanswered')?.message;
}

/** A provider would refuse a broken contract, which would hide that the routing itself went well. */
function faultOf(contract: JsonObject): string | undefined {
  try {
    validateValue(contract, {});
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

function argumentsForm(contract: JsonObject): Form<JsonObject> {
  const kept = Object.entries(contract).filter(([keyword]) => !NOT_FOR_TOOLS.has(keyword));
  const declares = (name: string): boolean =>
    isJsonObject(contract.properties) && name in contract.properties;
  return {
    name: 'call_skill',
    description: 'Call the skill with its arguments.',
    parameters: { properties: {}, ...Object.fromEntries(kept), type: 'object' },
    read(answer) {
      // A gateway may pass its failure on as the reply.
      if (answer.error && !declares('error')) return undefined;
      // Some models wrap the values in one more object.
      return !declares('arguments') && isJsonObject(answer.arguments) ? answer.arguments : answer;
    },
  };
}
