import { modelsAt } from './probe';
import { PROVIDERS } from './providers';

/** A closed port refuses by itself, so this is waited out only for a server that hangs. */
const TIMEOUT_MS = 5000;

/** The variable in which each server takes its port, alone or after a host. */
const PORT_VARIABLES: Readonly<Record<string, string>> = {
  ollama: 'OLLAMA_HOST',
  'llama.cpp': 'LLAMA_ARG_PORT',
};

export interface LocalServer {
  readonly provider: string;
  readonly label: string;
  readonly baseUrl: string;
  readonly models: readonly string[];
}

/** The servers that offer a model. Only loopback is asked, whatever host a variable names, and no key is sent. */
export async function runningServers(
  env: Readonly<Record<string, string | undefined>>,
): Promise<LocalServer[]> {
  const asked = PROVIDERS.filter(({ id }) => id in PORT_VARIABLES).map(
    async ({ id, label, format, baseUrl: usual }) => {
      const url = new URL(usual);
      url.port = /(?:^|:)(\d+)\/?$/.exec(env[PORT_VARIABLES[id] ?? '']?.trim() ?? '')?.[1] ?? url.port;
      const baseUrl = url.href;
      return { provider: id, label, baseUrl, models: await modelsAt({ format, baseUrl }, '', TIMEOUT_MS) };
    },
  );
  return (await Promise.all(asked)).filter(({ models }) => models.length > 0);
}
