// The values that options can take, and their defaults. Light enough to load for `--help`.
export { AGENT_IDS } from '../engines/agents/ids';
export { DEFAULT_TASK_LIMITS, TASK_AGENT_IDS } from '../engines/agents/tasks/ids';
export { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from '../engines/models/endpoint';
export { PROVIDERS } from '../engines/models/providers';
export { STRATEGIES } from '../engines/routing/types';
export { HOST_IDS } from '../hosts/ids';
export { CASE_KINDS } from '../skill/tests/case';
export { DEFAULT_CONCURRENCY, DEFAULT_RUNS, DEFAULT_THRESHOLD } from '../testing/defaults';
