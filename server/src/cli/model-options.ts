import { InvalidArgumentError, Option, type Command } from 'commander';
import { AGENT_IDS, DEFAULT_TIMEOUT_SECONDS, PROVIDERS, STRATEGIES } from '../api/choices';
import type { Chat, Embedder, Engines } from '../api/types';
import { UserError } from '../base/faults';
import { addOptions } from './options';

export interface EmbeddingOptions {
  readonly embeddingUrl?: string;
  readonly embeddingModel?: string;
}

export interface ModelOptions extends EmbeddingOptions {
  readonly provider?: string;
  readonly baseUrl?: string;
  readonly model?: string;
  readonly toolCalls: boolean;
  readonly modelTimeout?: number;
}

/** The key has no flag, which would show in process lists and logs. */
export function addModelOptions(command: Command): Command {
  const providers = [...PROVIDERS.map(({ id }) => id), ...AGENT_IDS].join(', ');
  return addOptions(command, [
    new Option(
      '--provider <id>',
      `where the model runs: ${providers}; openai is any compatible endpoint`,
    ).env('SKILLDESK_PROVIDER'),
    new Option('--base-url <url>', "the endpoint, if not the provider's own").env('SKILLDESK_BASE_URL'),
    new Option('--model <name>', 'chat model; its key is read from SKILLDESK_API_KEY').env('SKILLDESK_MODEL'),
    new Option('--no-tool-calls', 'for a model that cannot call tools'),
    new Option(
      '--model-timeout <seconds>',
      `how long to wait for each reply (default: ${DEFAULT_TIMEOUT_SECONDS})`,
    ).argParser(seconds),
  ]);
}

export function addEmbeddingOptions(command: Command): Command {
  return addOptions(command, [
    new Option('--embedding-url <url>', 'OpenAI-compatible endpoint of an embedding model').env(
      'SKILLDESK_EMBEDDING_URL',
    ),
    new Option(
      '--embedding-model <name>',
      'embedding model; its key is read from SKILLDESK_EMBEDDING_API_KEY',
    ).env('SKILLDESK_EMBEDDING_MODEL'),
  ]);
}

/** Undefined when no embedding model was chosen. */
export async function embedderFrom(options: EmbeddingOptions): Promise<Embedder | undefined> {
  const { embeddingUrl: baseUrl, embeddingModel: model } = options;
  if (!baseUrl && !model) return undefined;
  const { embedderOf } = await import('../api/models');
  return embedderOf({ baseUrl, model }, () => process.env.SKILLDESK_EMBEDDING_API_KEY);
}

export async function enginesFrom(
  options: ModelOptions & { readonly judgeModel?: string; readonly evalAgent?: readonly string[] },
): Promise<Engines> {
  const { provider, baseUrl, model: name, toolCalls, modelTimeout: timeoutSeconds, judgeModel } = options;
  const { enginesOf } = await import('../api/models');
  const model = { provider, baseUrl, name, toolCalls, timeoutSeconds };
  const embedder = await embedderFrom(options);
  return enginesOf(
    { model, judgeModel, evalAgents: options.evalAgent, embedder },
    {
      readKey: () => process.env.SKILLDESK_API_KEY,
      // On a terminal, a progress bar may be on the line.
      onWait: (message) => process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${message}\n`),
    },
  );
}

/** For work that only a model can do. `work` starts the sentence that says so. */
export async function chatEnginesFrom(
  options: ModelOptions,
  work: string,
): Promise<Engines & { chat: Chat }> {
  const { chat, ...engines } = await enginesFrom(options);
  if (chat) return { ...engines, chat };
  throw new UserError(
    `${work} needs a model. Choose one with --provider and --model, or an installed agent, as in --provider claude-code.`,
  );
}

/** Without either flag, `intents` is undefined. */
export function addIntentOptions(command: Command): Command {
  return command
    .option('--intents', 'have the model restate each request first, which improves the ranking')
    .option('--no-intents', 'estimate by the words of the request alone');
}

export function strategyOption(): Option {
  return new Option(
    '--strategy <strategy>',
    'show the model every skill, only the likeliest, or groups first',
  )
    .choices(STRATEGIES)
    .default('listing');
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0.');
  return Number(text);
}
