import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { oneLine } from '../../base/one-line';
import { shorten } from '../../base/shorten';

export type FailureKind =
  | 'key'
  | 'quota'
  | 'rate-limit'
  | 'server'
  | 'unreachable'
  | 'proxy'
  | 'certificate'
  | 'timeout'
  | 'not-found'
  | 'context-overflow'
  | 'prompt-cut'
  | 'no-tools'
  | 'refused'
  | 'cut-off'
  | 'malformed';

const MAX_DETAIL_LENGTH = 300;

/** The model gave no answer. This is never a miss, and never "no skill". */
export class ModelError extends UserError {
  /** @param detail What the endpoint said, with any key already taken out. */
  constructor(
    readonly kind: FailureKind,
    modelName: string,
    detail = '',
    readonly retryAfterMs?: number,
  ) {
    const shown = shorten(oneLine(detail), MAX_DETAIL_LENGTH);
    const explanation = explain(kind, modelName, retryAfterMs);
    super(shown ? `${explanation} (${shown})` : explanation);
  }
}

export function lacksTools(error: unknown): boolean {
  return error instanceof ModelError && error.kind === 'no-tools';
}

function explain(kind: FailureKind, model: string, retryAfterMs = 0): string {
  switch (kind) {
    case 'key':
      return l10n.t(
        'The API key for {0} is missing or was refused. Select the model again to enter it. On the command line, set SKILLDESK_API_KEY, or SKILLDESK_EMBEDDING_API_KEY for embeddings.',
        model,
      );
    case 'quota':
      return l10n.t('The account for {0} has no credit or quota left. Check its billing.', model);
    case 'rate-limit': {
      const minutes = Math.ceil(retryAfterMs / 60_000);
      return minutes > 1
        ? l10n.t(
            'The rate limit of {0} was reached, and its server asks to wait {1}. Try again then, or choose another model.',
            model,
            minutes > 90 ? `${Math.ceil(minutes / 60)} h` : `${minutes} min`,
          )
        : l10n.t('The rate limit of {0} was reached. Wait a minute, or run fewer requests at once.', model);
    }
    case 'server':
      return l10n.t('The server for {0} keeps answering with an error. Try again later.', model);
    case 'unreachable':
      return l10n.t('Could not reach {0}. Check the base URL, and that the server is running.', model);
    case 'proxy':
      return l10n.t(
        'Could not reach {0} through the proxy. Check its address and password in HTTPS_PROXY, HTTP_PROXY or the setting http.proxy, or list the host in NO_PROXY.',
        model,
      );
    case 'certificate':
      return l10n.t(
        'The certificate of the server for {0} is not trusted, so nothing was sent. If your network or server has its own authority, set NODE_EXTRA_CA_CERTS to its PEM file and start again.',
        model,
      );
    case 'timeout':
      return l10n.t('The request to {0} timed out. Raise the timeout, or choose a faster model.', model);
    case 'not-found':
      return l10n.t('The model {0} was not found. Check its name and the base URL.', model);
    case 'context-overflow':
      return l10n.t(
        'The prompt does not fit the context window of {0}. Use the shortlist strategy, or a model with a larger window.',
        model,
      );
    case 'prompt-cut':
      return l10n.t(
        'The server cut the prompt to fit the context window of {0}, so the reply was not used. Raise the context length (in Ollama, OLLAMA_CONTEXT_LENGTH or num_ctx), or use the shortlist strategy.',
        model,
      );
    case 'no-tools':
      return l10n.t(
        'The model {0} cannot call tools. Turn off the setting skilldesk.model.toolCalls, or pass --no-tool-calls.',
        model,
      );
    case 'refused':
      return l10n.t('The request to {0} was refused. Check the model and its settings.', model);
    case 'cut-off':
      return l10n.t(
        'The reply of {0} was cut off, so it was not used. Try again, raise the output limit on its server, or choose another model.',
        model,
      );
    case 'malformed':
      return l10n.t('The reply of {0} could not be understood. Try again, or choose another model.', model);
  }
}
