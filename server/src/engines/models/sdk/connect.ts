import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Endpoint } from '../endpoint';
import type { SdkModel } from './convert';

export const SDK_PROVIDER_NAME = 'skilldesk';

export function connect({ format, baseUrl, model }: Endpoint, apiKey: string): SdkModel {
  // The key is passed even when empty, or the SDK would send one from the environment.
  const settings = { baseURL: baseUrl, apiKey, fetch: fetchWithoutRedirects };
  if (format === 'anthropic') return createAnthropic(settings)(model);
  const isOpenAi = new URL(baseUrl).hostname === 'api.openai.com';
  return createOpenAICompatible({
    ...settings,
    name: SDK_PROVIDER_NAME,
    fetch: async (url, init) => withArgumentsAsText(await fetchWithoutRedirects(url, init)),
    // OpenAI's reasoning models refuse the older name, which is all that other servers know.
    transformRequestBody: ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    }),
  }).chatModel(model);
}

/** A redirect would carry the key and the skills to an address that the user did not choose. */
export const fetchWithoutRedirects: typeof fetch = (url, init) => fetch(url, { ...init, redirect: 'manual' });

interface LooseCompletion {
  choices: { message: { tool_calls?: { function: { arguments?: unknown } }[] } }[];
}

/** Some servers give a tool call's arguments as an object, where the format has a JSON string. */
async function withArgumentsAsText(response: Response): Promise<Response> {
  try {
    const completion = (await response.clone().json()) as LooseCompletion;
    for (const call of completion.choices.flatMap(({ message }) => message.tool_calls ?? [])) {
      const given = call.function.arguments ?? {};
      call.function.arguments = typeof given === 'string' ? given : JSON.stringify(given);
    }
    return Response.json(completion, { status: response.status });
  } catch {
    // Not a completion: the SDK says what is wrong with it.
    return response;
  }
}
