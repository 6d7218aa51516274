import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { PROVIDERS, type Provider } from './providers';

export const DEFAULT_TIMEOUT_SECONDS = 120;
export const MAX_TIMEOUT_SECONDS = 3600;

/** Azure's. Any other query may hold a secret. */
const ALLOWED_QUERY = /^(\?api-version=[\w.-]+)?$/;

/** A model as flags, variables or settings name it. An empty text counts as absent. */
export interface ModelChoice {
  readonly provider?: string;
  readonly baseUrl?: string;
  readonly name?: string;
  readonly toolCalls?: boolean;
  readonly timeoutSeconds?: number;
}

/** A choice that has been checked and completed. */
export interface Endpoint {
  readonly format: Provider['format'];
  readonly baseUrl: string;
  readonly model: string;
  readonly toolCalls: boolean;
  readonly enforcesSchema?: boolean;
  readonly timeoutSeconds: number;
}

export function isModelChosen(choice: ModelChoice | undefined): choice is ModelChoice {
  // `none` is the setting's default, so a base URL that was filled in by hand still counts.
  return Boolean(
    choice?.provider === 'none' ? choice.baseUrl : choice?.provider || choice?.baseUrl || choice?.name,
  );
}

export function endpointOf(choice: ModelChoice): Endpoint {
  const address = addressOf(choice);
  const model = choice.name?.trim();
  if (!model) {
    throw new UserError(
      l10n.t('No model is named. Run "Skilldesk: Select Model", or pass --model on the command line.'),
    );
  }
  const { enforcesSchema } = providerOf(choice);
  return {
    ...address,
    model,
    enforcesSchema,
    toolCalls: choice.toolCalls ?? true,
    timeoutSeconds: timeoutOf(choice),
  };
}

export function addressOf(choice: ModelChoice): Pick<Endpoint, 'format' | 'baseUrl'> {
  const { format, baseUrl: preset } = providerOf(choice);
  const baseUrl = normalBaseUrl(choice.baseUrl || preset);
  // Anthropic's own clients take the address without its version.
  return { format, baseUrl: format === 'anthropic' ? baseUrl.replace(/(\/v1)?(\?.*)?$/, '/v1$2') : baseUrl };
}

export function timeoutOf({ timeoutSeconds = 0 }: ModelChoice): number {
  return timeoutSeconds > 0 ? Math.min(timeoutSeconds, MAX_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS;
}

/** One spelling for each endpoint, since a saved key is bound to it. */
export function normalBaseUrl(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.username ||
    url.password ||
    !ALLOWED_QUERY.test(url.search)
  ) {
    // The address is not quoted, as it may hold a secret.
    throw new UserError(
      l10n.t(
        'The base URL must start with http:// or https://, as in http://127.0.0.1:8080/v1. It cannot hold a password, or any query parameter except api-version.',
      ),
    );
  }
  return (
    url.origin +
    url.pathname.replace(/\/$/, '').replace(/\/(chat\/completions|responses|messages|embeddings)$/, '') +
    url.search
  );
}

function providerOf({ provider, baseUrl }: ModelChoice): Provider {
  // A model's name alone must not send skills to a company that the user never chose.
  const id = provider && provider !== 'none' ? provider : baseUrl && 'openai';
  const known = PROVIDERS.find((candidate) => candidate.id === id);
  if (known) return known;
  const ids = PROVIDERS.map((candidate) => candidate.id).join(', ');
  throw new UserError(
    id
      ? l10n.t('There is no provider "{0}". Choose one of {1}.', id, ids)
      : l10n.t('The model has no provider. Give a base URL, or choose one of {0}.', ids),
  );
}
