// Usage: npm run bench -- fit-overlap FOLDER --pairs FILE --max-pairs N [--ablate] [--write]
// FOLDER and FILE are as for `overlap`; each pair also has a `source`. The threshold lets N pairs of FOLDER overlap.
import fs from 'node:fs';
import path from 'node:path';
import { BEST_WORD_ODDS } from '../../server/src/matching/overlap/odds';
import { readJsonLines } from '../support/files';
import { valueOf } from './flags';
import { percent } from './labelled';
import { fitLogistic } from './logistic';
import { rowsOf } from './overlap-features';

const WEIGHTS_FILE = path.join(__dirname, '../../server/src/matching/overlap/weights.json');
const PENALTY = 0.1;
/** Most neighbours in a real registry do not overlap, so each unlabelled one counts a little as a negative. */
const UNLABELLED_WEIGHT = 0.1;
const SMALL_REGISTRY_WEIGHT = 0.5;

export function run(folder: string, flags: string[]) {
  const maxPairs = Number(valueOf(flags, '--max-pairs'));
  if (!valueOf(flags, '--pairs') || !(maxPairs > 0)) throw new Error('Give --pairs FILE and --max-pairs N.');
  const { labelled, unlabelled } = rowsOf(folder, readJsonLines(valueOf(flags, '--pairs')));
  const fit = fitterOf(labelled, unlabelled, maxPairs);
  const weights = fit(labelled);
  console.log(weights);
  if (flags.includes('--write')) fs.writeFileSync(WEIGHTS_FILE, `${JSON.stringify(weights, null, 2)}\n`);

  console.log('Precision / recall, leaving one collection out:');
  const table = { 'all features': crossValidate(labelled, fit) };
  const ablated = flags.includes('--ablate') ? Object.keys(weights).filter((name) => name !== 'bias') : [];
  for (const name of ablated) table[`without ${name}`] = crossValidate(labelled, (rows) => fit(rows, name));
  console.table(table);
}

function fitterOf(labelled, unlabelled, maxPairs: number) {
  const keyOf = ({ names }) => names.toSorted().join('\n');
  const known = new Set(labelled.map(keyOf));
  const negatives = unlabelled.filter((row) => !known.has(keyOf(row)));
  const weightOf = ({ setting }) =>
    !setting ? UNLABELLED_WEIGHT : setting === 'among all skills' ? 1 : SMALL_REGISTRY_WEIGHT;
  return (rows, without?: string) => {
    const examples = [...rows, ...negatives]
      .filter(({ features }) => features)
      .map((row) => ({
        signals: Object.assign({}, ...Object.values(row.features), without && { [without]: 0 }),
        label: row.overlap ?? false,
        weight: weightOf(row),
      }));
    const weights = fitLogistic(examples, PENALTY);
    const firstLeftOut = unlabelled.map((row) => oddsOf(row, weights)).sort((a, b) => b - a)[maxPairs];
    if (!Number.isFinite(firstLeftOut))
      throw new Error(`No threshold gives ${maxPairs} pairs in this folder.`);
    return { ...weights, bias: Math.floor(100 * (weights.bias - firstLeftOut)) / 100 };
  };
}

function oddsOf({ features, isDuplicate }, weights) {
  if (!features) return isDuplicate ? Infinity : -Infinity;
  const sum = (group) => Object.keys(group).reduce((odds, name) => odds + weights[name] * group[name], 0);
  return sum(features.quick) + Math.min(BEST_WORD_ODDS, sum(features.words)) + sum(features.wording);
}

/** Each pair is judged by weights that saw no labelled pair with a skill from its first skill's collection. */
function crossValidate(labelled, fit) {
  const reported = [...new Set(labelled.map(({ owners }) => owners[0]))].flatMap((owner) => {
    const weights = fit(labelled.filter(({ owners }) => !owners.includes(owner)));
    return labelled.filter((row) => row.owners[0] === owner && oddsOf(row, weights) > 0);
  });
  const figuresOf = (isCounted) => {
    const [found, all] = [reported, labelled].map((rows) => rows.filter(isCounted));
    const real = (rows) => rows.filter(({ overlap }) => overlap).length;
    return `${percent(real(found), found.length)} / ${percent(real(found), real(all))}`;
  };
  const settings = [...new Set(labelled.map(({ setting }) => setting))];
  return {
    ...Object.fromEntries(settings.map((name) => [name, figuresOf(({ setting }) => setting === name)])),
    together: figuresOf(() => true),
  };
}
