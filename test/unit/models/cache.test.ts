import fs from 'node:fs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { askForJson } from '../../../server/src/engines/models/ask';
import { cached, clearModelCache } from '../../../server/src/engines/models/cache';
import { stubbedModel } from '../../support/model';
import { folderOf } from '../../support/skills';

const question = { messages: [{ role: 'user', text: 'How many?' }] } as const;
const shape = z.object({ count: z.number() });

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
