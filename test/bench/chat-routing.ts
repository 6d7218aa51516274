// Usage: npm run bench -- chat-routing SET --base-url URL --model NAME [--limit N] [--concurrency N]
// It also takes --host and --strategy, as `skilldesk route` does.
// SET holds skills.jsonl ({name, description}) and queries.jsonl ({query, skill, should_trigger}).
import { createHash } from 'node:crypto';
import path from 'node:path';
import { Command } from 'commander';
import pLimit from 'p-limit';
import { addModelOptions, enginesFrom, strategyOption } from '../../server/src/cli/model-options';
import { hostOption, positiveInteger } from '../../server/src/cli/options';
import { cached } from '../../server/src/engines/models/cache';
import { ModelError } from '../../server/src/engines/models/errors';
import { Registry } from '../../server/src/project/registry';
import { OFFLINE } from '../../server/src/engines/engines';
import { chatRouter } from '../../server/src/engines/routing/chat-router';
import { MemoryWorkspace } from '../../server/src/base/memory';
import { readJsonLines } from '../support/files';

export async function run(folder: string, flags: string[]) {
  const options = addModelOptions(new Command('chat-routing'))
    .addOption(hostOption('whose listing the model sees'))
    .addOption(strategyOption())
    .option('--limit <n>', 'how many queries to sample', positiveInteger, 100)
    .option('--concurrency <n>', 'how many to ask at once', positiveInteger, 1)
    .parse(flags, { from: 'user' })
    .opts();
  const { chat: model } = await enginesFrom(options);
  if (!model) throw new Error('Choose a model with --base-url and --model.');
  const registry = registryOf(readJsonLines(path.join(folder, 'skills.jsonl')));
  const queries = sample(readJsonLines(path.join(folder, 'queries.jsonl')), options.limit);

  const counts = { right: 0, 'another skill': 0, none: 0, unknown: 0, errored: 0, 'right offline': 0 };
  let done = 0;
  await pLimit(options.concurrency).map(queries, async ({ query, skill }) => {
    const request = { query, host: options.host, strategy: options.strategy };
    const outcome = await chatRouter(cached(model), OFFLINE.router)
      .route(registry, request)
      .then(
        ({ decision }) => outcomeOf(decision, skill),
        (error) => (error instanceof ModelError ? 'errored' : Promise.reject(error)),
      );
    counts[outcome]++;
    if (outcomeOf((await OFFLINE.router.route(registry, request)).decision, skill) === 'right')
      counts['right offline']++;
    console.error(`${++done}/${queries.length} ${skill}: ${outcome}`);
  });
  console.log(`${model.name}, ${options.strategy}, ${queries.length} queries of ${path.basename(folder)}`);
  console.table(counts);
}

function outcomeOf(decision, expected: string) {
  if (decision.kind !== 'skill') return decision.kind;
  return decision.name === expected ? 'right' : 'another skill';
}

/** Positive queries in the order of their hashes: the same ones each time, spread over all skills. */
function sample(queries, limit: number) {
  const hashOf = ({ query }) => createHash('sha256').update(query).digest('hex');
  return queries
    .filter((query) => query.should_trigger)
    .sort((a, b) => hashOf(a).localeCompare(hashOf(b)))
    .slice(0, limit);
}

function registryOf(skills) {
  const files = skills.map(({ name, description }) => [
    `/skills/${name}/SKILL.md`,
    `---\n${JSON.stringify({ name, description })}\n---\n`,
  ]);
  const roots = [{ path: '/skills', boundary: '/skills', scope: 'project' } as const];
  return Registry.load(new MemoryWorkspace(Object.fromEntries(files)), roots);
}
