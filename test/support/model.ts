import { onTestFinished } from 'vitest';
import { OFFLINE } from '../../server/src/engines/engines';
import { chatRouter } from '../../server/src/engines/routing/chat-router';
import { endpointOf } from '../../server/src/engines/models/endpoint';
import { remoteModel } from '../../server/src/engines/models/remote';
import { startModelStub, type Script } from './model-stub';

/** A stub that stops when the test ends, and the `Chat` that talks to it. */
export async function stubbedModel(script: Script, choice = {}, apiKey?: string) {
  const stub = await startModelStub(script);
  onTestFinished(stub.close);
  const endpoint = endpointOf({ ...stub.settings, ...choice });
  const model = remoteModel(endpoint, apiKey);
  return { stub, model, engines: enginesWith(model) };
}

export const routerOf = (chat) => chatRouter(chat, OFFLINE.router);
export const enginesWith = (chat) => ({ router: routerOf(chat), chat });
