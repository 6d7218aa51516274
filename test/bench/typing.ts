import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentilesOf } from '../../server/src/base/statistics';
import { select } from '../../server/src/cli/selection';
import { uriOf } from '../../server/src/lsp/convert';
import { estimateRoute, registryChanged, skillsEdited } from '../../server/src/lsp/protocol';
import { locateField } from '../../server/src/skill/skill';
import { positionAt } from '../../server/src/base/source';
import { spawnServer } from '../support/server-process';
import { tenfold } from './tenfold';

const SKILLS_EDITED = 12;
const TYPED = 'chart sales data ';

/** Round trips to the real server over stdio while descriptions are typed in, so an upper bound on server time. */
export async function run(given: string, flags: string[]) {
  const folder = flags.includes('--tenfold') ? tenfold(given) : given;
  const skills = select([folder]).skills.filter((skill) => skill.markdown && skill.description);
  const edited = Array.from(
    { length: SKILLS_EDITED },
    (_, n) => skills[Math.floor((n * skills.length) / SKILLS_EDITED)],
  );
  const times: Record<string, number[]> = {};
  const timed = async (what: string, action: () => Promise<unknown>) => {
    const start = performance.now();
    await action();
    (times[what] ??= []).push(performance.now() - start);
  };

  const { child, connection } = spawnServer();
  const heard = new EventEmitter();
  for (const { method } of [skillsEdited, registryChanged])
    connection.onNotification(method, () => void heard.emit(method));
  const notify = (method: string, params: object, reply: { method: string }) =>
    Promise.all([once(heard, reply.method), connection.sendNotification(method, params)]);
  connection.listen();
  await timed('start until every skill is checked', async () => {
    await connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: uriOf(folder),
      capabilities: {},
    });
    await notify('initialized', {}, registryChanged);
  });

  for (const skill of edited) {
    const uri = uriOf(skill.file);
    const { source, span } = locateField(skill, 'description');
    const cursor = positionAt(source, source.text.lastIndexOf(' ', span.end - 1) + 1);
    await notify(
      'textDocument/didOpen',
      { textDocument: { uri, languageId: 'skill', version: 0, text: source.text } },
      skillsEdited,
    );
    for (const [count, text] of [...TYPED].entries()) {
      // A pause after each word lets the check of all other skills begin, and the next key interrupts it.
      await sleep(TYPED[count - 1] === ' ' ? 170 : 40);
      const position = { ...cursor, character: cursor.character + count };
      const change = {
        textDocument: { uri, version: count + 1 },
        contentChanges: [{ range: { start: position, end: position }, text }],
      };
      await timed('keystroke to diagnostics', () => notify('textDocument/didChange', change, skillsEdited));
      await timed('hover on the description', () =>
        connection.sendRequest('textDocument/hover', { textDocument: { uri }, position }),
      );
      const atKey = { textDocument: { uri }, position: { line: 1, character: 2 } };
      await timed('completion', () => connection.sendRequest('textDocument/completion', atKey));
      const query = skills[(count * 71 + skill.name.length) % skills.length].description.slice(0, 120);
      await timed('offline route', () =>
        connection.sendRequest(estimateRoute.method, { params: { query, history: '', strategy: 'listing' } }),
      );
    }
  }

  const peak = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1];
  child.kill();
  const rounded = (ms: number) => Number(ms.toFixed(1));
  console.log(`${skills.length} skills; the server's peak memory was ${Math.round(Number(peak) / 1024)} MiB`);
  console.table(
    Object.entries(times).map(([what, all]) => ({
      what,
      samples: all.length,
      'p50 ms': rounded(percentilesOf(all).median),
      'p95 ms': rounded(percentilesOf(all).p95),
      'max ms': rounded(Math.max(...all)),
    })),
  );
}
