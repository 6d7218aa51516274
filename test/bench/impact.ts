// From a keystroke in a description to the text of its CodeLens, with 200 skills and 4,000 test queries.
// Needs Linux, and `npm run build` first.
// FOLDER holds sets of labelled queries, each a folder with skills.jsonl and queries.jsonl.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentilesOf } from '../../server/src/base/statistics';
import { uriOf } from '../../server/src/lsp/convert';
import { registryChanged } from '../../server/src/lsp/protocol';
import { groupBy } from '../../server/src/base/group-by';
import { toCorePath } from '../../server/src/base/paths';
import { readJsonLines } from '../support/files';
import { commitAll } from '../support/git';
import { spawnServer } from '../support/server-process';
import { shopSkill } from '../support/shop';

const SKILLS = 200;
const QUERIES = 4000;
const EDITS = 100;
const SKILLS_EDITED = 10;
const PAUSE_MS = 300;

export async function run(folder: string) {
  const project = toCorePath(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-impact-'))));
  try {
    const skills = writeProject(folder, project);
    await measure(commitAll(project), skills);
  } finally {
    fs.rmSync(project, { recursive: true });
  }
}

/** The skills with the most queries keep their own; all other queries are dealt out as near misses. */
function writeProject(folder: string, project: string) {
  const read = (file: string) =>
    fs
      .readdirSync(folder)
      .map((set) => path.join(folder, set, file))
      .filter(fs.existsSync)
      .flatMap(readJsonLines);
  const queries = [...new Map(read('queries.jsonl').map((one) => [one.query, one])).values()].slice(
    0,
    QUERIES,
  );
  const labelled = groupBy(queries, ({ skill }) => skill);
  const countOf = ({ name }) => labelled.get(name)?.length ?? 0;
  const skills = [...new Map(read('skills.jsonl').map((one) => [one.name, one])).values()]
    .sort((a, b) => countOf(b) - countOf(a))
    .slice(0, SKILLS);
  const strays = queries.filter(({ skill }) => !skills.some(({ name }) => name === skill));
  for (const [at, { name, description }] of skills.entries()) {
    const dealt = strays.filter((_, position) => position % skills.length === at);
    const cases = [...(labelled.get(name) ?? []), ...dealt.map((one) => ({ ...one, should_trigger: false }))];
    fs.mkdirSync(`${project}/${at}/tests`, { recursive: true });
    fs.writeFileSync(`${project}/${at}/SKILL.md`, skillText({ name, description }));
    fs.writeFileSync(
      `${project}/${at}/tests/eval_queries.json`,
      JSON.stringify(cases.map(({ query, should_trigger }) => ({ query, should_trigger }))),
    );
  }
  console.log(`${skills.length} skills, ${queries.length} distinct queries`);
  return skills;
}

/** Round trips to the built server. Each edit puts another word before a description. */
async function measure(project: string, skills) {
  const { child, connection } = spawnServer();
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: uriOf(project),
    capabilities: {},
  });
  const isScanned = new Promise((resolve) => connection.onNotification(registryChanged.method, resolve));
  await connection.sendNotification('initialized', {});
  await isScanned;
  const cpuMs = () => Number.parseInt(fs.readFileSync(`/proc/${child.pid}/schedstat`, 'utf8')) / 1e6;
  const [cpu, wall, titles] = [[], [], []];
  for (let edit = 0; edit <= EDITS; edit++) {
    const at = edit % SKILLS_EDITED;
    const textDocument = { uri: uriOf(`${project}/${at}/SKILL.md`), languageId: 'skill', version: edit };
    const word = skills[SKILLS_EDITED + edit].description.split(' ').at(-2);
    const text = skillText({ ...skills[at], description: `${word} ${skills[at].description}` });
    if (edit < SKILLS_EDITED)
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { ...textDocument, version: -1, text: skillText(skills[at]) },
      });
    await sleep(PAUSE_MS);
    const [started, used] = [performance.now(), cpuMs()];
    await connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    const [lens] = await connection.sendRequest('textDocument/codeLens', { textDocument });
    wall.push(performance.now() - started);
    cpu.push(cpuMs() - used);
    titles.push(lens.command.title);
  }
  child.kill();
  console.table({ 'elapsed (ms)': summaryOf(wall), "server's main thread (ms)": summaryOf(cpu) });
  console.log(`Last lens: ${titles.at(-1)}`);
}

function skillText({ name, description }) {
  return shopSkill(JSON.stringify(name), JSON.stringify(description));
}

function summaryOf([first, ...later]: number[]) {
  const { median, p95 } = percentilesOf(later);
  return { 'first lens': Math.round(first), median: Math.round(median), p95: Math.round(p95) };
}
