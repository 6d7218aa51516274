// Usage: npm run bench -- routing FOLDER [--embedding-url URL --embedding-model NAME]
// FOLDER holds sets, each with skills.jsonl ({name, description}) and queries.jsonl ({query, skill, should_trigger}).
import fs from 'node:fs';
import path from 'node:path';
import { prepareQuery } from '../../server/src/matching/query';
import { Ranker } from '../../server/src/matching/ranker';
import { cpuMs, embeddingsIn, percent, readLines } from './labelled';

export async function run(folder: string, flags: string[]) {
  const embeddings = await embeddingsIn(flags);
  const sets = fs.readdirSync(folder).filter((set) => fs.existsSync(path.join(folder, set, 'queries.jsonl')));
  const rows = {};
  for (const set of sets) rows[set] = await measure(path.join(folder, set), embeddings);
  const mean = (column) => [column, sets.reduce((sum, set) => sum + rows[set][column], 0) / sets.length];
  const means = Object.keys(rows[sets[0]]).map(mean);
  console.table({
    ...rows,
    mean: Object.fromEntries(means.map(([column, value]) => [column, Number(value.toFixed(1))])),
  });
}

async function measure(set: string, embeddings) {
  const ranker = Ranker.of(readLines(path.join(set, 'skills.jsonl')));
  const cases = readLines(path.join(set, 'queries.jsonl')).filter((line) => line.should_trigger);
  const queries = cases.map(({ query }) => prepareQuery(query));
  await embeddings?.prepare(ranker, queries);
  const results = queries.map((query, at) => {
    const { winner, candidates } = ranker.rank(query, { similarity: embeddings?.similarity(ranker, query) });
    return { winner, place: candidates.findIndex(({ skill }) => skill.name === cases[at].skill) };
  });
  const share = (holds) => percent(results.filter(holds).length, results.length);
  const rounds = Array.from({ length: 5 }, () =>
    cpuMs(() => queries.forEach((query) => ranker.winner(query))),
  );
  return {
    'top-1': share(({ place }) => place === 0),
    'recall@5': share(({ place }) => place >= 0),
    'top-1, none as a miss': share(({ place, winner }) => place === 0 && winner),
    'answered none': share(({ winner }) => !winner),
    'µs per winner': Number(((1000 * Math.min(...rounds)) / queries.length).toFixed(1)),
  };
}
