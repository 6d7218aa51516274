export interface Example {
  readonly signals: Readonly<Record<string, number>>;
  readonly label: boolean;
  readonly weight: number;
}

const NEWTON_STEPS = 10;

/** Weighted logistic regression with an L2 penalty. Gives each signal's weight, to two decimals. */
export function fitLogistic(examples: readonly Example[], penalty = 0.3): Record<string, number> {
  const names = Object.keys(examples[0].signals);
  let weights = names.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    // The Hessian, with the gradient as its last column.
    const system = weights.map((own, i) => [...names.map((_, j) => (i === j ? penalty : 0)), penalty * own]);
    for (const { signals, label, weight } of examples) {
      const values = names.map((name) => signals[name]);
      const chance = 1 / (1 + Math.exp(-values.reduce((sum, value, i) => sum + value * weights[i], 0)));
      const row = [...values.map((value) => value * chance * (1 - chance)), chance - Number(label)];
      values.forEach((value, i) => row.forEach((cell, j) => (system[i][j] += weight * value * cell)));
    }
    const change = solve(system);
    weights = weights.map((own, i) => own - change[i]);
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i].toFixed(2))]));
}

/** Gauss-Jordan elimination. A positive definite matrix needs no pivoting. */
function solve(system: number[][]): number[] {
  system.forEach((pivot, i) => {
    for (const row of system.filter((other) => other !== pivot)) {
      const factor = row[i] / pivot[i];
      pivot.forEach((cell, j) => (row[j] -= factor * cell));
    }
  });
  return system.map((row, i) => row[system.length] / row[i]);
}
