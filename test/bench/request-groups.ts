import { hash } from 'node:crypto';
import { groupSimilar } from '../../server/src/usage/similar';
import { percent, readSets } from './labelled';

/** How well `usage` groups 200 shuffled requests of each labelled set, if those of one skill belong together. */
export function run(folder: string, flags: string[]) {
  const rows = readSets(folder, flags).map(({ name, queries }) => {
    const skillOf = new Map<string, string>(queries.map(({ query, skill }) => [query, skill]));
    const sample = [...skillOf.keys()]
      .sort((a, b) => (hash('sha1', a) < hash('sha1', b) ? -1 : 1))
      .slice(0, 200);
    const joined = groupSimilar(sample).flatMap(([first, ...rest]) =>
      rest.map((query) => skillOf.get(query) === skillOf.get(first)),
    );
    const right = joined.filter(Boolean).length;
    const couldJoin = sample.length - new Set(sample.map((query) => skillOf.get(query))).size;
    return { set: name, couldJoin, joined: joined.length, right, 'right %': percent(right, joined.length) };
  });
  console.table(rows);
}
