// Usage: npm run bench -- confidence FOLDER [--intents FILE [--ids even|odd]] [--fit | --skills N]
// FOLDER holds sets, as for `routing`. FILE holds queries of those sets: {id, set, query, skill, should_trigger, intent}.
// Measures the committed weights. With --fit, measures by leaving each set out, then fits on all and writes the weights.
// --skills cuts each set into registries of N skills.
import fs from 'node:fs';
import path from 'node:path';
import { isFirm, oddsOf, signalsOf } from '../../server/src/matching/confidence';
import { prepareWithIntent } from '../../server/src/matching/query';
import { Ranker } from '../../server/src/matching/ranker';
import { readJsonLines } from '../support/files';
import { valueOf } from './flags';
import { percent, readSets } from './labelled';
import { fitLogistic } from './logistic';

const WEIGHTS_FILE = path.join(__dirname, '../../server/src/matching/confidence-weights.json');
const EVERYDAY = fs.readFileSync(path.join(__dirname, 'everyday-requests.txt'), 'utf8').trim().split('\n');
const QUERIES_FROM_EACH_OTHER_SET = 50;

/** How much each kind of request counts in the fit. All but `fitting` should get no skill. */
const KINDS = { fitting: 1, 'skill removed': 1, 'other set': 0.25, everyday: 0.25 };
const UNFITTING = Object.keys(KINDS).slice(1);
const MIN_PRECISION = 0.9;
/** For each kind. The aim is 0.05 on other sets; intents are fitted on few queries, so they need a wider margin. */
const MAX_FALSE_FIRM = { request: 0.048, intent: 0.03 };

export function run(folder: string, flags: string[]) {
  const sets = readSets(folder, flags);
  const size = Number(valueOf(flags, '--skills')) || undefined;
  const rows = sets.flatMap((set) => rowsOf(set, sets, size));
  const mode = flags.includes('--intents') ? 'intent' : 'request';
  const fit = (own) => fitOn(own, MAX_FALSE_FIRM[mode]);
  const judged = sets.flatMap(({ name }) => {
    const model = flags.includes('--fit') ? fit(rows.filter(({ set }) => set !== name)) : undefined;
    return withFirm(
      rows.filter(({ set }) => set === name),
      model,
    );
  });
  const ofSet = ({ name }) => [name, shown(judged.filter(({ set }) => set === name))];
  console.table({ ...Object.fromEntries(sets.map(ofSet)), 'sets weighed equally': shown(judged) });
  if (!flags.includes('--fit')) return;
  const models = { ...JSON.parse(fs.readFileSync(WEIGHTS_FILE, 'utf8')), [mode]: fit(rows) };
  fs.writeFileSync(WEIGHTS_FILE, `${JSON.stringify(models, undefined, 2)}\n`);
}

/** The rows of one set and kind weigh 1 together. */
function rowsOf({ name: set, folder, queries }, sets, size: number | undefined) {
  const cards = readJsonLines(path.join(folder, 'skills.jsonl'));
  const step = size ?? cards.length;
  const rankers = Array.from({ length: Math.ceil(cards.length / step) }, (_, at) =>
    Ranker.of(cards.slice(at * step, (at + 1) * step)),
  );
  const lines = {
    fitting: queries,
    'skill removed': queries,
    'other set': sets.flatMap((other) => (other.name === set ? [] : spread(other.queries))),
    // They have no intents.
    everyday: queries[0]?.intent ? [] : EVERYDAY.map((query) => ({ query })),
  };
  return Object.entries(lines).flatMap(([kind, own]) =>
    own.map(({ query, intent, skill }, at) => {
      const place = cards.findIndex(({ name }) => name === skill);
      const ranker = rankers[place < 0 ? at % rankers.length : Math.floor(place / step)];
      // Merely filtered out, it would still make its words look taken, and give itself away.
      const removed = kind === 'skill removed' && cards[place];
      if (removed) ranker.remove(removed);
      const prepared = prepareWithIntent(query, intent);
      const winner = ranker.winner(prepared);
      const evidence = winner && ranker.evidenceFor(prepared, winner);
      if (removed) ranker.add(removed, removed);
      return {
        set,
        kind,
        evidence,
        isRight: kind === 'fitting' && winner?.name === skill,
        weight: 1 / own.length,
      };
    }),
  );
}

function spread(queries) {
  return queries.filter((_, at) => at % Math.ceil(queries.length / QUERIES_FROM_EACH_OTHER_SET) === 0);
}

/** The threshold is the lowest that keeps every limit. */
function fitOn(rows, maxFalseFirm: number) {
  const examples = rows
    .filter(({ evidence }) => evidence)
    .map(({ evidence, isRight, kind, weight }) => ({
      signals: signalsOf(evidence),
      label: isRight,
      weight: 100 * weight * KINDS[kind],
    }));
  const weights = fitLogistic(examples);
  const scored = rows.map(({ evidence, isRight, kind, weight }) => ({
    isRight,
    kind,
    weight,
    odds: evidence ? oddsOf(signalsOf(evidence), weights) : -Infinity,
  }));
  const keepsLimits = (from) => {
    const { precision, firm } = ratesOf(scored, ({ odds }) => odds >= from);
    return !(precision < MIN_PRECISION || UNFITTING.some((kind) => firm[kind] > maxFalseFirm));
  };
  let [low, high] = [0, 5];
  while (high - low > 0.005) {
    const middle = (low + high) / 2;
    if (keepsLimits(middle)) high = middle;
    else low = middle;
  }
  return { weights, firmFrom: Math.ceil(100 * high) / 100 };
}

function withFirm(rows, model) {
  return rows.map((row) => ({ ...row, isFirm: row.evidence !== undefined && isFirm(row.evidence, model) }));
}

function ratesOf(rows, firmIf) {
  const weigh = (holds) => rows.reduce((sum, row) => sum + (holds(row) ? row.weight : 0), 0);
  const firmOf = (kind) => weigh((row) => row.kind === kind && firmIf(row));
  const share = (kind) => [kind, firmOf(kind) / weigh((row) => row.kind === kind)];
  return {
    precision: weigh((row) => row.isRight && firmIf(row)) / firmOf('fitting'),
    firm: Object.fromEntries(Object.keys(KINDS).map(share)),
  };
}

function shown(rows) {
  const { precision, firm } = ratesOf(rows, (row) => row.isFirm);
  const measured = UNFITTING.filter((kind) => !Number.isNaN(firm[kind]));
  return {
    'firm is right': percent(precision, 1),
    coverage: percent(firm.fitting, 1),
    ...Object.fromEntries(measured.map((kind) => [`false firm: ${kind}`, percent(firm[kind], 1)])),
  };
}
