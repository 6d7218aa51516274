// The package's type declarations. The build ships this file as it is, so it imports nothing and holds only types.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type OpenProject = (folder?: string | readonly string[], options?: ProjectOptions) => Promise<Project>;

export interface ProjectOptions {
  /** The host to check and route for, instead of the skills' target hosts. */
  host?: string;
  /** Routes by a model. Without one, a route is an estimate and nothing leaves the machine. */
  model?: { provider?: string; baseUrl?: string; name?: string; apiKey?: string; timeoutSeconds?: number };
  embeddings?: { baseUrl: string; model: string; apiKey?: string };
  /** Where `config:` dependencies are looked up. By default, the environment. */
  config?: Record<string, string | undefined>;
  python?: string;
  node?: string;
  bash?: string;
  /** Variables that every script may see. */
  passEnv?: readonly string[];
  /** For each script. */
  timeoutSeconds?: number;
  /** The file that traces are appended to. */
  trace?: string;
  /** Told of an edit that was not let in, and of a trace that could not be written. */
  onWarning?: (message: string) => void;
}

/** What a project and a session both do. On a project, each call is a session of its own. */
export interface Skills {
  list(): Promise<ListedSkill[]>;
  /** Best first: 5 by default, and at most 10. */
  search(query: string, options?: { limit?: number }): Promise<(SkillSummary & { score: number })[]>;
  route(query: string, options?: RouteOptions): Promise<Route>;
  load(name: string): Promise<LoadedSkill>;
  readFile(name: string, path: string): Promise<string>;
  /** Never rejects: a failure is a result. */
  run(name: string, input?: unknown, options?: { signal?: AbortSignal }): Promise<RunResult>;
  tools(format: 'openai', options?: ToolOptions): Promise<OpenAiTool[]>;
  tools(format: 'anthropic', options?: ToolOptions): Promise<AnthropicTool[]>;
  /** Answers a model's call of one of those tools. `input` is an object, or JSON text. */
  callTool(name: string, input: unknown, options?: { signal?: AbortSignal }): Promise<ToolResult>;
  /** Cancels what is still running. */
  close(): Promise<void>;
}

export interface Project extends Skills {
  check(options?: { against?: string; quiet?: boolean }): Promise<CheckResult>;
  catalog(host?: string | { host?: string; contextTokens?: number }): Promise<Catalog>;
  /** Rejects when no case is found. */
  test(options?: TestOptions): Promise<TestRun>;
  /** One `id` gets the same side of a split between versions in every process. */
  session(id?: string | { id?: string }): Promise<Session>;
}

/** Keeps the versions that it started with, and its cached results. */
export interface Session extends Skills {
  readonly id: string;
}

export interface SkillSummary {
  name: string;
  description: string;
  version?: string;
  /** False for a skill that is only instructions. */
  runnable: boolean;
}

export interface ListedSkill extends SkillSummary {
  parameters?: JsonObject;
  outputSchema?: JsonObject;
  resident: boolean;
  /** Why it is kept out of routing. */
  unavailable?: string;
}

export interface LoadedSkill extends SkillSummary {
  instructions: string;
  parameters?: JsonObject;
  outputSchema?: JsonObject;
  files: readonly string[];
}

export interface RouteOptions {
  /** Oldest first. */
  history?: readonly { role: 'user' | 'assistant'; text: string }[];
  host?: string;
  strategy?: 'listing' | 'shortlist' | 'groups';
}

/** As `skilldesk route --format json` prints it, with `removed`. */
export interface Route {
  query: string;
  skill: string | null;
  /** Only for an estimate. */
  confidence?: 'firm' | 'weak' | 'none';
  engine: string;
  estimate: boolean;
  candidates: { name: string; score: number; file: string; matchedWords: string[] }[];
  /** What a model filled the skill's contract with. */
  arguments?: JsonObject;
  /** The skills that could not be chosen. */
  removed: { name: string; reason: string }[];
}

/** An integer that is too large for a number comes as a string. */
export type RunResult = {
  skill: string;
  version?: string;
  /** After conversion and defaults. */
  input?: JsonObject;
  /** The script's result with its envelope. */
  printed?: Json;
  isCached?: true;
  /** The skill that answered instead. */
  fallback?: string;
  steps: {
    name: string;
    input?: JsonObject;
    stdout: string;
    stderr: string;
    exitCode?: number;
    durationMs: number;
  }[];
  latencyMs: number;
} & (
  | { success: true; data: Json }
  | { success: false; error: { code: string; message: string; retryable: boolean; retryAfterMs?: number } }
);

export interface ToolOptions {
  /** Only these skills. */
  skills?: readonly string[];
  /** Instead of a tool for each skill, the tools of `skilldesk serve`. */
  stepwise?: boolean;
}

export interface OpenAiTool {
  type: 'function';
  function: { name: string; description: string; parameters: JsonObject };
}

export interface AnthropicTool {
  name: string;
  description: string;
  input_schema: JsonObject & { type: 'object' };
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** As `skilldesk check --format json` prints it. */
export interface CheckResult {
  skills: number;
  diagnostics: {
    file: string;
    line: number;
    column: number;
    endLine: number;
    endColumn: number;
    severity: 'error' | 'warning' | 'info';
    rule: string;
    message: string;
  }[];
}

/** As `skilldesk catalog --format json` prints it, with `listing`. */
export interface Catalog {
  host: string;
  skills: readonly {
    name: string;
    file: string;
    description: string;
    listed: string;
    notes: readonly string[];
  }[];
  dropped: readonly { name: string; file: string; cause: string; reason: string }[];
  budget?: { unit: string; limit: number; builtIn: number; needed: number };
  /** The text that the host's model receives. */
  listing: string;
}

export interface TestOptions {
  skills?: readonly string[];
  kinds?: readonly string[];
  /** Only cases whose name or query holds this text. */
  grep?: string;
  /** A git ref to compare with. */
  against?: string;
  runs?: number;
  signal?: AbortSignal;
}

/** As `skilldesk test --format json` prints it, with `status`. */
export interface TestRun {
  status: 'passed' | 'failed' | 'errored';
  metrics: { total: number; passed: number; failed: number; skipped: number; errored: number } & JsonObject;
  cases: {
    skill: string;
    kind: string;
    name: string;
    status: 'passed' | 'failed' | 'skipped' | 'errored';
    message: string;
  }[];
  comparison?: JsonObject;
}
