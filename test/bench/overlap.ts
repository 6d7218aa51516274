// Usage: npm run bench -- overlap FOLDER [--pairs FILE] [--sample N] [--speed] [--embedding-url URL --embedding-model NAME]
// FOLDER holds collections of skills. FILE has a line for each labelled pair: {a, b: {name, description}, overlap}.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { percentilesOf } from '../../server/src/base/statistics';
import { select } from '../../server/src/cli/selection';
import { Registry } from '../../server/src/project/registry';
import { overlapsOf } from '../../server/src/matching/rivals';
import { disk } from '../../server/src/base/disk';
import { MemoryWorkspace } from '../../server/src/base/memory';
import { readJsonLines } from '../support/files';
import { valueOf } from './flags';
import { cpuMs, embeddingsIn, percent } from './labelled';
import { tenfold } from './tenfold';

const ROOT = '/skills';

export async function run(folder: string, flags: string[]) {
  if (flags.includes('--speed')) return console.table([folder, tenfold(folder)].map(speedIn));
  const embeddings = await embeddingsIn(flags);
  const { registry } = select([folder]);
  const pairs = await pairsIn(registry, embeddings);
  const counts = { 'as one registry': { skills: registry.skills.length, pairs: pairs.length } };
  for (const { name } of disk.list(folder).filter(({ kind }) => kind === 'folder')) {
    const alone = select([path.join(folder, name)]).registry;
    counts[name] = { skills: alone.skills.length, pairs: (await pairsIn(alone, embeddings)).length };
  }
  console.table(counts);
  if (valueOf(flags, '--pairs')) {
    const labelled = readJsonLines(valueOf(flags, '--pairs'));
    console.table({
      'among all skills': await accuracyOn(labelled, registry.skills, embeddings),
      'among 100': await accuracyOn(labelled, spread(registry.skills, 100), embeddings),
      'the two alone': await accuracyOn(labelled, [], embeddings),
    });
  }
  const shuffled = pairs.map((pair) => ({ pair, order: digestOf(pair) })).sort((a, b) => a.order - b.order);
  for (const { pair } of shuffled.slice(0, Number(valueOf(flags, '--sample') ?? 0)))
    console.log(`\n${pair.map(({ name, description }) => `${name}: ${description}`).join('\n')}`);
}

async function pairsIn(registry: Registry, embeddings) {
  const inputs = await embeddings?.prepareOverlap(registry);
  return registry.skills.flatMap((skill) =>
    overlapsOf(registry, skill, inputs)
      .filter((rival) => skill.file < rival.skill.file)
      .map((rival) => [skill, rival.skill]),
  );
}

/** Adds one pair at a time to the other skills. */
async function accuracyOn(labelled, others, embeddings) {
  const { registry, write } = registryOf(others);
  const reported = [];
  for (const pair of labelled) {
    const [a, b] = [write('a', pair.a), write('b', pair.b)];
    const inputs = await embeddings?.prepareOverlap(registry);
    const rival = overlapsOf(registry, a, inputs).find(({ skill }) => skill === b);
    if (rival) reported.push({ ...pair, isWarning: !rival.isDoubtful });
  }
  const real = (pairs) => pairs.filter(({ overlap }) => overlap).length;
  return {
    precision: percent(real(reported), reported.length),
    recall: percent(real(reported), real(labelled)),
    'recall of warnings alone': percent(real(reported.filter(({ isWarning }) => isWarning)), real(labelled)),
  };
}

function speedIn(folder: string) {
  const { registry, write } = registryOf(select([folder]).skills);
  const { skills } = registry;
  const cold = cpuMs(() => skills.forEach((skill) => overlapsOf(registry, skill)));
  const edits = Array.from({ length: 200 }, (_, round) => {
    const at = (round * 37) % skills.length;
    const added = skills[(at + 1) % skills.length].description.slice(0, 40);
    const skill = write(at, { name: skills[at].name, description: `${skills[at].description} ${added}` });
    return cpuMs(() => overlapsOf(registry, skill));
  });
  const { median, p95 } = percentilesOf(edits);
  return {
    skills: skills.length,
    'cold ms': cold,
    'edit ms, median': median,
    'edit ms, p95': p95,
  };
}

/** The cards as skills in one folder in memory, which `write` edits. */
function registryOf(cards) {
  const fileOf = (id) => `${ROOT}/${id}/SKILL.md`;
  const textOf = ({ name, description }) =>
    `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`;
  const byId = new Map(cards.map((card, at) => [fileOf(at), textOf(card)]));
  const workspace = new MemoryWorkspace(Object.fromEntries(byId));
  const registry = Registry.load(workspace, [{ path: ROOT, boundary: ROOT, scope: 'project' }]);
  const write = (id, card) => {
    workspace.write(fileOf(id), textOf(card));
    registry.edited(fileOf(id));
    return registry.ownerOf(fileOf(id));
  };
  return { registry, write };
}

const spread = (all, count) =>
  Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]);

const digestOf = (pair) =>
  createHash('sha1')
    .update(pair.map(({ description }) => description).join())
    .digest()
    .readUInt32BE();
