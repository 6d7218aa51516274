import { catalog } from '../api/catalog';
import { check } from '../api/check';
import { embedderOf, enginesOf } from '../api/models';
import { openProject as readProject, type Project as ReadProject } from '../api/project';
import { jsonReport as testReport } from '../api/reports';
import { routingScope } from '../api/route';
import { Service } from '../api/serve/service';
import { listTests, runTests, type TestOptions as RunOptions } from '../api/tests';
import { verdictOn } from '../api/verdict';
import { UserError } from '../base/faults';
import { mapFile, toCorePath } from '../base/paths';
import { jsonReport as checkReport } from '../cli/check/json';
import { displayPath } from '../cli/selection';
import { hostNamed, skillsIn, type InSession } from './skills';
import type { Catalog, CheckResult, OpenProject, TestOptions, TestRun } from './types';

// The npm package's entry. It reads the process's folder and variables, and changes nothing about it.

export const openProject: OpenProject = async (folder = '.', options = {}) => {
  const {
    model,
    embeddings,
    python,
    node,
    bash,
    passEnv,
    config = process.env,
    timeoutSeconds,
    trace,
    onWarning,
  } = options;
  const [paths, cwd, host] = [[folder].flat(), process.cwd(), hostNamed(options.host)];
  const hosts = host && [host];
  const scripts = { python, node, bash, passEnv, config };
  const embedder = embeddings && embedderOf(embeddings, () => embeddings.apiKey);
  const engines = await enginesOf({ model, embedder }, { readKey: () => model?.apiKey });
  const service = new Service(paths, { cwd, hosts, scripts, engines, timeoutSeconds, trace, onWarning });
  const closing = new AbortController();

  const inNewSession: InSession = async (use) => {
    const session = await service.session();
    return use(session).finally(() => session.close());
  };
  // Checks and tests are of the files as they are, broken or not.
  const read = (): ReadProject => {
    closing.signal.throwIfAborted();
    return readProject(paths, { cwd, hosts });
  };
  return {
    ...skillsIn(inNewSession, host),
    async check({ against, quiet } = {}) {
      const result = await check(read(), { against, quiet, embedder });
      return JSON.parse(checkReport({ ...result, fixedFiles: undefined })) as CheckResult;
    },
    catalog: (wanted = {}) =>
      Promise.resolve().then(() =>
        catalogOf(read(), typeof wanted === 'string' ? { host: wanted } : { host, ...wanted }),
      ),
    async test(chosen = {}) {
      const signal = AbortSignal.any([closing.signal, ...(chosen.signal ? [chosen.signal] : [])]);
      return test(read(), chosen, { engines, scripts, host, signal });
    },
    async session(named = {}) {
      const session = await service.session(typeof named === 'string' ? { id: named } : { id: named.id });
      return { ...skillsIn((use) => use(session), host), id: session.id, close: () => session.close() };
    },
    close() {
      closing.abort(new UserError('The project is closed. Open it again.'));
      return service.close();
    },
  };
};

function catalogOf(
  project: ReadProject,
  { host, contextTokens }: { host?: string; contextTokens?: number },
): Catalog {
  const view = catalog(project, hostNamed(host) ?? routingScope(project).defaultHost, contextTokens);
  return { ...view, skills: mapFile(view.skills, displayPath), dropped: mapFile(view.dropped, displayPath) };
}

async function test(project: ReadProject, chosen: TestOptions, options: RunOptions): Promise<TestRun> {
  const { skills, kinds, grep: text, against: ref, runs } = chosen;
  const { cases, whyNone } = listTests(project, { skills, kinds, text });
  if (whyNone) throw new UserError(whyNone);
  const results = await runTests(project, cases, { ...options, runs, against: ref ? { ref } : undefined });
  return {
    ...(JSON.parse(testReport(results, toCorePath('.'))) as TestRun),
    status: verdictOn(results).status,
  };
}
