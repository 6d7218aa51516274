import { getProxyForUrl } from 'proxy-from-env';
import type { Dispatcher } from 'undici';

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

const proxyAgents = new Map<string, Dispatcher>();

/** The proxy that the environment names for an address, or an empty text. It may hold a password. */
export function proxyFor(url: string): string {
  return THIS_MACHINE.test(new URL(url).hostname) ? '' : getProxyForUrl(url);
}

/** The base URL without its query, so that a path can be added, and a `fetch` that puts the query back. */
export function transportTo(baseUrl: string, apiKey: string): { baseURL: string; fetch: typeof fetch } {
  const { search, hostname } = new URL(baseUrl);
  const isAzure = search !== '' || hostname.endsWith('.azure.com');
  return {
    baseURL: baseUrl.replace(search, ''),
    async fetch(input, init) {
      const url = new URL(input instanceof Request ? input.url : input);
      url.search = search;
      const headers = Object.fromEntries(new Headers(init?.headers));
      if (isAzure && apiKey) headers['api-key'] = apiKey;
      // A redirect would carry the key and the skills to an address that the user did not choose.
      return send(url.href, { ...init, headers, redirect: 'manual' });
    },
  };
}

async function send(url: string, init: RequestInit): Promise<Response> {
  const proxy = proxyFor(url);
  if (!proxy) return fetch(url, init);
  const undici = await import('undici');
  // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead.
  const dispatcher = proxyAgents.get(proxy) ?? new undici.ProxyAgent({ uri: proxy, proxyTunnel: false });
  proxyAgents.set(proxy, dispatcher);
  return (await undici.fetch(url, { ...(init as object), dispatcher })) as unknown as Response;
}
