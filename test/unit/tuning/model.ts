import { onTestFinished } from 'vitest';
import { endpointOf } from '../../../server/src/engines/models/endpoint';
import { remoteModel } from '../../../server/src/engines/models/remote';
import { startModelStub } from '../../support/model-stub';

export async function scriptedModel(script) {
  const stub = await startModelStub(script);
  onTestFinished(() => stub.close());
  return { stub, model: remoteModel(endpointOf(stub.settings), undefined) };
}
