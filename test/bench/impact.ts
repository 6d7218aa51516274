// From a keystroke in a description to the text of its CodeLens, with 200 skills and 4,000 test queries.
// FOLDER holds sets of labelled queries, each a folder with skills.jsonl and queries.jsonl.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ImpactEstimator } from '../../server/src/history/impact';
import { impactTitle } from '../../server/src/history/impact-title';
import { LastCommit } from '../../server/src/history/last-commit';
import { Registry } from '../../server/src/registry/registry';
import { projectRoot } from '../../server/src/registry/roots';
import { disk } from '../../server/src/workspace/disk';
import { groupBy } from '../../server/src/workspace/group-by';
import { OverlayWorkspace } from '../../server/src/workspace/overlay';
import { toCorePath } from '../../server/src/workspace/paths';
import { commitAll } from '../support/git';
import { shopSkill } from '../support/shop';

const SKILLS = 200;
const QUERIES = 4000;
const EDITS = 100;

export async function run(folder: string) {
  const project = toCorePath(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-impact-'))));
  try {
    writeProject(folder, project);
    await measure(commitAll(project));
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
      .flatMap((found) => fs.readFileSync(found, 'utf8').trim().split('\n'))
      .map((line) => JSON.parse(line));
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
    fs.writeFileSync(
      `${project}/${at}/SKILL.md`,
      shopSkill(JSON.stringify(name), JSON.stringify(description)),
    );
    fs.writeFileSync(
      `${project}/${at}/tests/eval_queries.json`,
      JSON.stringify(cases.map(({ query, should_trigger }) => ({ query, should_trigger }))),
    );
  }
  console.log(`${skills.length} skills, ${queries.length} distinct queries`);
}

async function measure(project: string) {
  const overlay = new OverlayWorkspace(disk);
  const registry = Registry.load(overlay, [projectRoot(overlay, project)]);
  const [estimator, lastCommit] = [new ImpactEstimator(registry), new LastCommit(registry, () => {})];
  const [cpu, wall, titles] = [[], [], []];
  for (let edit = 0; edit <= EDITS; edit++) {
    const { file, name, description } = registry.skills[edit % 10];
    const word = registry.skills[edit + 10].description.split(' ').at(-2);
    const [started, used] = [performance.now(), process.cpuUsage()];
    overlay.open(file, shopSkill(JSON.stringify(name), JSON.stringify(`${word} ${description}`)));
    registry.edited(file);
    const skill = registry.ownerOf(file);
    const steps = estimator.estimate(skill, 'spec', await lastCommit.registry());
    let step = steps.next();
    while (!step.done) step = steps.next();
    titles.push(impactTitle(skill, step.value));
    const { user, system } = process.cpuUsage(used);
    cpu.push((user + system) / 1000);
    wall.push(performance.now() - started);
  }
  console.table({ 'CPU (ms)': summaryOf(cpu), 'elapsed (ms)': summaryOf(wall) });
  console.log(`Last lens: ${titles.at(-1)}`);
}

function summaryOf([first, ...later]: number[]) {
  const at = (share: number) =>
    Math.round(later.toSorted((a, b) => a - b)[Math.ceil(later.length * share) - 1]);
  return { 'first lens': Math.round(first), median: at(0.5), p95: at(0.95) };
}
