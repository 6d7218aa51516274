import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { version as release } from '../../../package.json';
import { CLAUDE, jsonl, pairs, setUp } from './support';

// The fixture is an entry as it was stored. Never edit it: add a folder for each new version.
it('writes and reads version 1 of the cache, and starts afresh on any other entry', async () => {
  const { home, write, look, user, tool } = setUp();
  const more = { cwd: '/shop' };
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const log = write(CLAUDE, [user(1, 'A cup', more), tool(2, 'Skill', { skill: 'tea' }, more), padding]);
  const { ino: inode, size } = fs.statSync(log);
  const options = { cacheFolder: path.join(home, 'cache'), all: true };
  const entry = path.join(options.cacheFolder, hash('sha256', log));
  await look(options);
  const fixture = path.join(__dirname, '../../cli/fixtures/usage-cache-v1/entry');
  const [header, body] = fs.readFileSync(fixture, 'utf8').split('\n');
  const stored = (changes?, text = body) =>
    `${JSON.stringify({ ...JSON.parse(header), release, inode, ...changes })}\n${text}`;
  expect(fs.readFileSync(entry, 'utf8')).toBe(stored());
  for (const [text, bytesRead] of [
    [stored(), 0],
    [stored({ version: 2 }), size],
    [stored({ release: '0.0.0' }), size],
    [stored({ inode: inode + 1 }), size],
    [stored({}, body.replace('A cup', 'A mug')), size],
    [stored().slice(0, -9), size],
  ]) {
    fs.writeFileSync(entry, text);
    const report = await look(options);
    expect([pairs(report), report.read.bytesRead]).toEqual([[['A cup', 'tea']], bytesRead]);
  }
});

it('notices a log that is overwritten in the middle', async () => {
  const { home, write, look, user } = setUp();
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const options = { cacheFolder: path.join(home, 'cache') };
  write(CLAUDE, [padding, user(1, 'Private'), padding]);
  await look(options);
  const later = new Date(Date.now() + 5000);
  fs.utimesSync(write(CLAUDE, [padding, user(1, 'Blanked'), padding]), later, later);
  expect(pairs(await look(options))).toEqual([['Blanked', null]]);
});

it('reads only what is new, keeps no secret, and notices a rewritten log', async () => {
  const { home, write, look, user } = setUp();
  const cacheFolder = path.join(home, 'cache');
  const padding = { type: 'summary', summary: 'x'.repeat(70_000) };
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const next = jsonl([user(2, '再来一杯')]);
  const file = write(CLAUDE, jsonl([user(1, `Use ${secret}`), padding]) + next.slice(0, 20));
  const options = { cacheFolder, now: new Date() };
  await look(options);
  fs.appendFileSync(file, next.slice(20));
  const second = await look(options);
  expect(pairs(second)).toEqual([
    ['Use ***', null],
    ['再来一杯', null],
  ]);
  expect(second.read).toMatchObject({ bytesRead: Buffer.byteLength(next), unreadableLines: 0 });
  expect(fs.readFileSync(path.join(cacheFolder, fs.readdirSync(cacheFolder)[0]), 'utf8')).not.toContain(
    secret,
  );
  write(CLAUDE, [user(3, 'Anew'), padding, padding]);
  expect(pairs(await look(options))).toEqual([['Anew', null]]);
});
