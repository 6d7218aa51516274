import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Endpoint } from '../endpoint';
import { transportTo } from '../network';
import type { Quirk } from '../quirks';
import { SDK_PROVIDER_NAME, type SdkModel } from './convert';

export async function connect(
  { format, baseUrl, model }: Endpoint,
  apiKey: string,
  quirks: readonly Quirk[],
): Promise<SdkModel> {
  // The key is passed even when empty, or the SDK would send one from the environment.
  const settings = { ...transportTo(baseUrl, apiKey), apiKey };
  if (format === 'anthropic') return createAnthropic(settings)(model);
  if (quirks.includes('responses-api')) {
    const { createOpenAI } = await import('@ai-sdk/openai');
    // Azure serves this API above its deployments.
    const [, root = settings.baseURL, deployment = model] =
      /^(.*)\/deployments\/([^/]+)$/.exec(settings.baseURL) ?? [];
    return createOpenAI({ ...settings, baseURL: root }).responses(deployment);
  }
  const isOpenAi = new URL(baseUrl).hostname === 'api.openai.com' || quirks.includes('max-completion-tokens');
  return createOpenAICompatible({
    ...settings,
    name: SDK_PROVIDER_NAME,
    supportsStructuredOutputs: true,
    fetch: async (url, init) => withArgumentsAsText(await settings.fetch(url, init)),
    // OpenAI's reasoning models refuse the older name, which is all that other servers know.
    transformRequestBody: ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    }),
  }).chatModel(model);
}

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
