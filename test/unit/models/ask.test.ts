import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { askForJson } from '../../../server/src/engines/models/ask';
import { findJsonObjects } from '../../../server/src/engines/models/json';
import { canCallTools } from '../../../server/src/engines/models/probe';
import { stubbedModel } from '../../support/model';
import { answer, fail } from '../../support/model-stub';

const question = { messages: [{ role: 'user', text: 'How many?' }] } as const;
const shape = z.object({ count: z.number() });

describe('asking for JSON', () => {
  it.each([true, false])('works with toolCalls %s', async (toolCalls) => {
    const { stub, model } = await stubbedModel((request) => answer(request, { count: 2 }), { toolCalls });
    expect(await askForJson(model, question, shape)).toEqual({ count: 2 });
    expect(stub.requests[0].tools).toHaveLength(toolCalls ? 1 : 0);
  });

  it('tries once more, and then reports the reply', async () => {
    const replies = ['{"count": "two"}', '{"count": 2}', 'Two', 'I said two'];
    const { model } = await stubbedModel(() => replies.shift());
    expect(await askForJson(model, question, shape)).toEqual({ count: 2 });
    await expect(askForJson(model, question, shape)).rejects.toThrow(/could not be understood.*I said two/);
  });

  it('finds any object amid prose', () => {
    const prose = fc.string().filter((text) => !text.includes('{'));
    fc.assert(
      fc.property(prose, fc.dictionary(fc.string(), fc.jsonValue()), fc.string(), (before, value, after) => {
        const json = JSON.stringify(value);
        expect(findJsonObjects(before + json + after)[0].value).toEqual(JSON.parse(json));
      }),
    );
  });
});

it('finds out whether a model calls tools', async () => {
  const { stub, model } = await stubbedModel((request) => answer(request, { ready: true }));
  const probe = () => canCallTools(model, new AbortController().signal);
  expect(await probe()).toBe(true);
  stub.script = ({ tools }) => (tools.length > 0 ? fail(400, 'It does not support tools') : 'Ready');
  expect(await probe()).toBe(false);
  stub.script = () => fail(401);
  await expect(probe()).rejects.toMatchObject({ kind: 'key' });
});

it('asks for text when the server swallows a garbled tool call', async () => {
  const { model } = await stubbedModel(({ tools }) => (tools.length > 0 ? '' : '{"count": 2}'));
  expect(await askForJson(model, question, shape)).toEqual({ count: 2 });
});
