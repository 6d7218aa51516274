// Usage: npm run bench -- routing FOLDER [--intents FILE [--ids even|odd]] [--embedding-url URL --embedding-model NAME]
// FOLDER holds sets, each with skills.jsonl ({name, description}) and queries.jsonl ({query, skill, should_trigger}).
import path from 'node:path';
import { prepareWithIntent } from '../../server/src/matching/query';
import { Ranker } from '../../server/src/matching/ranker';
import { readJsonLines } from '../support/files';
import { cpuMs, embeddingsIn, percent, readSets } from './labelled';

export async function run(folder: string, flags: string[]) {
  const embeddings = await embeddingsIn(flags);
  const sets = readSets(folder, flags);
  const rows = {};
  for (const set of sets) rows[set.name] = await measure(set, embeddings);
  const mean = (column) => [column, sets.reduce((sum, set) => sum + rows[set.name][column], 0) / sets.length];
  const means = Object.keys(rows[sets[0].name]).map(mean);
  console.table({
    ...rows,
    mean: Object.fromEntries(means.map(([column, value]) => [column, Number(value.toFixed(1))])),
  });
}

async function measure({ folder, queries: cases }, embeddings) {
  const ranker = Ranker.of(readJsonLines(path.join(folder, 'skills.jsonl')));
  const queries = cases.map(({ query, intent }) => prepareWithIntent(query, intent));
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
