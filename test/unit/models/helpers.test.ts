import fs from 'node:fs';
import fc from 'fast-check';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { askForJson } from '../../../server/src/engines/models/ask';
import { cached, clearModelCache } from '../../../server/src/engines/models/cache';
import { endpointOf, isModelChosen } from '../../../server/src/engines/models/endpoint';
import { findJsonObjects } from '../../../server/src/engines/models/json';
import { canCallTools } from '../../../server/src/engines/models/probe';
import { stubbedModel } from '../../support/model';
import { answer, fail } from '../../support/model-stub';
import { folderOf } from '../../support/skills';

const question = { messages: [{ role: 'user', text: 'How many?' }] } as const;
const shape = z.object({ count: z.number() });

describe('choosing an endpoint', () => {
  it.each([
    [{ provider: 'deepseek' }, 'https://api.deepseek.com/v1'],
    [{ baseUrl: ' HTTP://LocalHost:8080/v1/ ' }, 'http://localhost:8080/v1'],
    [{ provider: 'none', baseUrl: 'http://localhost/v1/chat/completions' }, 'http://localhost/v1'],
    [{ provider: 'anthropic', baseUrl: 'https://example.com' }, 'https://example.com/v1'],
  ])('spells %j as %s', (choice, baseUrl) => {
    expect(endpointOf({ ...choice, name: 'm' }).baseUrl).toBe(baseUrl);
  });

  it.each([
    [{ name: 'm' }, 'has no provider'],
    [{ provider: 'openia', name: 'm' }, 'no provider "openia"'],
    [{ provider: 'ollama' }, 'No model is named'],
    [{ baseUrl: 'localhost:8080', name: 'm' }, 'must start with http'],
    [{ baseUrl: 'https://me:secret@example.com', name: 'm' }, 'cannot hold a password'],
  ])('refuses %j', (choice, message) => {
    expect(() => endpointOf(choice)).toThrow(message);
  });

  it('takes the default settings for no model', () => {
    expect(isModelChosen({ provider: 'none', baseUrl: '', name: '' })).toBe(false);
  });
});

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

describe('the cache', () => {
  let folder: string;
  beforeEach(() => {
    vi.stubEnv('SKILLDESK_CACHE_DIR', (folder = folderOf({})));
  });

  async function counting() {
    let count = 0;
    return (await stubbedModel(() => String(++count))).model;
  }

  it('is keyed by model, request and run, and can be bypassed or cleared', async () => {
    const model = await counting();
    const text = async (asked, request = question, run = 0) => (await asked.chat(request, { run })).text;
    expect(await text(cached(model))).toBe('1');
    expect(await cached(model).chat(question)).toMatchObject({ text: '1', isCached: true });
    expect(await text(cached(model), question, 1)).toBe('2');
    expect(await text(cached(model), { ...question, system: 'Think.' })).toBe('3');
    expect(await text(cached({ ...model, id: 'another' }))).toBe('4');
    expect(await text(cached(model, { bypass: true }))).toBe('5');
    expect(await text(cached(model))).toBe('5');
    await clearModelCache();
    expect(await text(cached(model))).toBe('6');
  });

  it('replaces a damaged entry', async () => {
    const model = cached(await counting());
    await model.chat(question);
    const file = `${folder}/replies/${fs.readdirSync(`${folder}/replies`)[0]}`;
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"toolCalls"', '"toolCells"'));
    expect((await model.chat(question)).text).toBe('2');
    expect((await model.chat(question)).text).toBe('2');
  });

  it('keeps apart two endpoints that serve one name', async () => {
    for (const text of ['one', 'two'])
      expect((await cached((await stubbedModel(() => text)).model).chat(question)).text).toBe(text);
  });

  it.each(['length', 'content_filter'])('does not keep a reply that ended with %s', async (finish) => {
    await cached((await stubbedModel(() => ({ text: 'Half', finish }))).model).chat(question);
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it('serves neither an entry of version 1 nor one that is no answer', async () => {
    const model = cached(await counting());
    await model.chat(question);
    const file = `${folder}/replies/${fs.readdirSync(`${folder}/replies`)[0]}`;
    fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), version: 1 }));
    expect((await model.chat(question)).text).toBe('2');
    expect((await model.chat(question, { isUsable: ({ text }) => text !== '2' })).text).toBe('3');
  });

  it('does not keep a reply that was no answer', async () => {
    const { stub, model } = await stubbedModel(() => 'Pardon?');
    await expect(askForJson(cached(model), question, shape)).rejects.toMatchObject({ kind: 'malformed' });
    stub.script = () => '{"count": 1}';
    expect(await askForJson(cached(model), question, shape)).toEqual({ count: 1 });
  });
});
