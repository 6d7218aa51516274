import { onTestFinished } from 'vitest';
import { endpointOf } from '../../server/src/engines/models/endpoint';
import { remoteModel } from '../../server/src/engines/models/remote';
import { startModelStub, type Script } from './model-stub';

/** A stub that stops when the test ends, and the `ChatModel` that talks to it. */
export async function stubbedModel(script: Script, choice = {}, apiKey?: string) {
  const stub = await startModelStub(script);
  onTestFinished(stub.close);
  return { stub, model: remoteModel(endpointOf({ ...stub.settings, ...choice }), apiKey) };
}
