// Turns labelled pairs and a whole registry into rows of overlap features.
import { select } from '../../server/src/cli/selection';
import { Overlaps } from '../../server/src/matching/overlap/overlaps';
import { areListedTogether, competes, wholeCardOf } from '../../server/src/matching/rivals';

const SMALL_REGISTRY = 100;

/** `features` is undefined where a rule settles the pair; `isDuplicate` pairs are reported whatever their odds. */
export function rowsOf(folder: string, pairs) {
  const { registry } = select([folder]);
  const skills = registry.skills.filter(competes);
  const all = indexOf(skills);
  const unlabelled = skills.flatMap((skill) =>
    [...neighboursOf(all, skill)]
      .filter(([other]) => skill.file < other.file && areListedTogether(registry, skill, other))
      .map(([other, row]) => ({ ...row, names: [skill.name, other.name] })),
  );
  const few = Array.from(
    { length: SMALL_REGISTRY },
    (_, at) => skills[Math.floor((at * skills.length) / SMALL_REGISTRY)],
  );
  const settings = {
    'among all skills': all,
    'among 100': indexOf([...new Set(few)]),
    'the two alone': indexOf([]),
  };
  const labelled = Object.entries(settings).flatMap(([setting, overlaps]) =>
    pairs.map(({ a, b, overlap, source }) => {
      for (const card of [a, b]) overlaps.add(card, card);
      const row = neighboursOf(overlaps, a).get(b);
      for (const card of [a, b]) overlaps.remove(card);
      return { ...row, setting, overlap, names: [a.name, b.name], owners: ownersIn(source) };
    }),
  );
  return { labelled, unlabelled };
}

function indexOf(skills) {
  const overlaps = new Overlaps();
  for (const skill of skills) overlaps.add(skill, wholeCardOf(skill));
  return overlaps;
}

function neighboursOf(overlaps, skill) {
  const rows = new Map([...overlaps.featuresOf(skill)].map(([other, features]) => [other, { features }]));
  for (const { skill: other, isDuplicate } of overlaps.overlapping(skill))
    if (isDuplicate) rows.set(other, { isDuplicate });
  return rows;
}

/** A collection is all that one owner publishes. A source credits each as `owner/repository@commit`. */
function ownersIn(source: string) {
  return [...source.matchAll(/([\w.-]+)\/[\w.-]+@/g)].map(([, owner]) => owner);
}
