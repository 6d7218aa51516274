import * as l10n from '@vscode/l10n';
import { nameOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { Registry } from '../../project/registry';
import { CUSTOM_HOST } from '../../project/targets';
import { RULES } from '../../rules/all';
import { Checker } from '../../rules/checker';
import { invalidPolicy } from '../../rules/contract/invalid-policy';
import { invalidConfig } from '../../rules/project/invalid-config';
import type { Skill } from '../../skill/skill';
import { scriptEnvironment, type ScriptSettings } from '../environment';
import { interpreterFor, runInterpreter } from '../interpreter';
import { changedPaths, type Version } from './version';

const SYNTAX_TIMEOUT_SECONDS = 10;

/** The rules whose findings mean that a skill cannot be read or called as its author meant. */
const BLOCKING_RULES = new Set([
  ...['unreadable-file', 'yaml-syntax', 'json-syntax', 'repeated-key', 'frontmatter-fence'],
  ...['missing-frontmatter', 'missing-description', 'invalid-contract', 'workflow-step', invalidPolicy.id],
]);

/** Arguments that make an interpreter parse a file and run none of it. */
const SYNTAX_CHECKS: readonly [RegExp, string[]][] = [
  [/\.[cm]?js$/, ['--check']],
  [/\.py$/, ['-I', '-c', 'import ast, sys; ast.parse(open(sys.argv[1], "rb").read())']],
  [/\.sh$/, ['-n']],
];

/** What an edit broke, if anything. A fault that the serving version has too does not count. */
export async function faultOfEdit(
  before: Version,
  after: Version,
  workspace: Workspace,
  settings: ScriptSettings,
): Promise<string | undefined> {
  const { skill, files } = after;
  // These rules need no other skill, and an empty registry spares them the search for plugins.
  const registry = new Registry(workspace, [], { hosts: CUSTOM_HOST });
  const checker = new Checker(registry, { rules: RULES.filter(({ id }) => BLOCKING_RULES.has(id)) });
  const [known = [], errors = []] = [before.skill, skill].map((each) =>
    // A slip in a limit is only a warning, but letting it in would lift the limit.
    checker
      .checkAlone(each)
      .filter(({ rule, severity }) => severity === 'error' || rule === invalidPolicy.id),
  );
  const error = errors.find(({ rule }) => !known.some((other) => other.rule === rule));
  if (error) return `${nameOf(error.source.path)}: ${error.message}`;

  const { entryScript, workflow, shape } = skill;
  const isUnrunnable = entryScript
    ? files.get(entryScript)?.bytes?.length === 0
    : workflow
      ? workflow.steps.length === 0
      : shape === 'executable';
  if (isUnrunnable && (before.skill.entryScript ?? before.skill.workflow))
    return l10n.t('Its script or workflow is missing or empty.');

  for (const path of entryScript ? changedPaths(before.files, files) : []) {
    if (files.has(path) && !(await parses(path, after, settings)))
      return l10n.t('{0} has a syntax error.', nameOf(path));
  }
  return undefined;
}

/** The settings and limits that cannot be used. A rollback or a limit must not fail in silence. */
export function ignoredSettings(registry: Registry, served: readonly Skill[]): string[] {
  const checker = new Checker(registry, { rules: [invalidConfig, invalidPolicy] });
  return [
    ...registry.configs.flatMap((config) => {
      const { document } = config;
      return document ? checker.checkFile({ kind: 'config', source: document.source, document, config }) : [];
    }),
    ...served.filter(({ fields }) => fields.has('limits')).flatMap((skill) => checker.checkAlone(skill)),
  ].map(({ source, message }) => `${source.path}: ${message}`);
}

/** True also when that cannot be told. */
async function parses(path: string, { skill }: Version, settings: ScriptSettings): Promise<boolean> {
  const [, flags] = SYNTAX_CHECKS.find(([ending]) => ending.test(path)) ?? [];
  if (!flags) return true;
  try {
    const { exitCode } = await runInterpreter(interpreterFor(path, skill, settings), {
      args: [...flags, path],
      cwd: skill.folder,
      env: scriptEnvironment({}),
      timeoutSeconds: SYNTAX_TIMEOUT_SECONDS,
    });
    return !exitCode;
  } catch {
    return true;
  }
}
