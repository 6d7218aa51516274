import { InvalidArgumentError, Option, type Command } from 'commander';
import { AGENT_IDS } from '../engines/agents/ids';
import type { ChatModel } from '../engines/models/chat';
import {
  DEFAULT_TIMEOUT_SECONDS,
  endpointOf,
  isModelChosen,
  type ModelChoice,
} from '../engines/models/endpoint';
import { PROVIDERS } from '../engines/models/providers';
import { remoteModel } from '../engines/models/remote';
import { agentOf } from '../engines/routing/agent';
import type { Decider } from '../engines/routing/route';
import { STRATEGIES } from '../engines/routing/types';

export interface ModelOptions {
  readonly provider?: string;
  readonly baseUrl?: string;
  readonly model?: string;
  readonly toolCalls: boolean;
  readonly modelTimeout?: number;
}

/** The key has no flag, which would show in process lists and logs. */
export function addModelOptions(command: Command): Command {
  const providers = [...PROVIDERS.map(({ id }) => id), ...AGENT_IDS].join(', ');
  const options = [
    new Option('--provider <id>', `${providers}; openai is any compatible endpoint`).env(
      'SKILLDESK_PROVIDER',
    ),
    new Option('--base-url <url>', "the endpoint, if not the provider's own").env('SKILLDESK_BASE_URL'),
    new Option('--model <name>', 'chat model; its key is read from SKILLDESK_API_KEY').env('SKILLDESK_MODEL'),
    new Option('--no-tool-calls', 'for a model that cannot call tools'),
    new Option(
      '--model-timeout <seconds>',
      `wait for each reply (default: ${DEFAULT_TIMEOUT_SECONDS})`,
    ).argParser(seconds),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

/** Undefined when no model was chosen. */
export function chatModelFrom(options: ModelOptions): ChatModel | undefined {
  const choice = choiceOf(options);
  return isModelChosen(choice) ? remoteModel(endpointOf(choice), process.env.SKILLDESK_API_KEY) : undefined;
}

/** For routing, where a real agent may stand in for the model. Empty when nothing was chosen. */
export function deciderFrom(options: ModelOptions): Decider {
  const agent = agentOf(choiceOf(options));
  return agent ? { agent } : { model: chatModelFrom(options) };
}

export function strategyOption(): Option {
  return new Option('--strategy <strategy>', 'what the model is shown')
    .choices(STRATEGIES)
    .default('listing');
}

function choiceOf({ provider, baseUrl, model, toolCalls, modelTimeout }: ModelOptions): ModelChoice {
  return { provider, baseUrl, name: model, toolCalls, timeoutSeconds: modelTimeout };
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0.');
  return Number(text);
}
