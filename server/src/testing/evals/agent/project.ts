import fs from 'node:fs/promises';
import os from 'node:os';
import nodePath from 'node:path';
import * as l10n from '@vscode/l10n';
import { cacheFolder } from '../../../base/cache';
import { resolveWithin } from '../../../base/confined';
import { disk } from '../../../base/disk';
import { UserError } from '../../../base/faults';
import { childPath, isInside, nameOf, parentOf, toCorePath } from '../../../base/paths';
import { runProcess } from '../../../base/process';
import { findProgram } from '../../../base/programs';
import { BOM } from '../../../base/source';
import type { Workspace } from '../../../base/workspace';
import { errorWith } from '../../../engines/agents/launch';
import type { Confinement } from '../../../engines/agents/tasks/driver';
import { sandboxWrapper } from '../../../engines/agents/tasks/sandbox';
import { declaredPluginsOf } from '../../../project/plugins';
import type { Registry } from '../../../project/registry';
import { testFilesOf } from '../../../project/tests/find';
import { scriptEnvironment, type ScriptSettings } from '../../../runtime/environment';
import { SKILL_FILE } from '../../../skill/read';
import type { Skill } from '../../../skill/skill';
import type { EvalCase } from '../../../skill/tests/case';
import { TEST_FOLDER } from '../../../skill/tests/places';
import { withCallees } from '../../affected';
import { filesOfCase, filesOfSkill, type ReadableFiles } from '../readable-files';

const SETUP_SECONDS = 300;
const MAX_SETUP_ERROR = 400;
// An agent takes its skills and settings from these, its sandbox's among them.
const AGENT_SETTINGS = /^\.(agents|claude|codex|gemini|plugin|env)(\/|$)/i;

/** What a temporary project is made of. */
export interface ProjectPlan {
  readonly skills: readonly Skill[];
  /** Those of them that the case is about. */
  readonly tested: readonly Skill[];
  /** By their paths below the agent's folder for skills. */
  readonly skillFiles: ReadableFiles;
  /** By their paths in the project. */
  readonly caseFiles: ReadableFiles;
  readonly setupScript?: string;
  readonly plugin?: string;
}

/** The skill comes with those that it calls, and for a plugin's case with all of the plugin's. */
export function planProject(registry: Registry, skill: Skill, testCase: EvalCase): ProjectPlan {
  const [plugin] = declaredPluginsOf(registry, skill);
  const siblings =
    plugin && !isInside(skill.folder, testCase.file)
      ? registry.skills.filter((other) => declaredPluginsOf(registry, other).includes(plugin))
      : [];
  const skills = withCallees(registry, [skill, ...siblings]);
  const skillFiles = skills.flatMap((each) =>
    [
      ...filesOfSkill(registry, each, Infinity).files,
      [each.markdown ? SKILL_FILE : nameOf(each.file), each.file],
    ].map(([name, path = '']) => [`${each.folderName}/${name}`, path] as const),
  );
  return {
    skills,
    tested: [skill, ...siblings],
    skillFiles: new Map(skillFiles),
    caseFiles: placedFiles(registry, skill, testCase),
    setupScript: setupScriptOf(registry, skill, testCase),
    plugin: plugin?.name,
  };
}

function placedFiles(registry: Registry, skill: Skill, testCase: EvalCase): ReadableFiles {
  const { workspace } = registry;
  const tests = new Set(testFilesOf(registry, skill).map(({ source }) => source.path));
  const placed = new Map<string, string>();
  const place = (name: string, path: string): void => {
    refuseAgentSettings(name);
    if (workspace.kindOf(path) === 'file') return void (tests.has(path) || placed.set(name, path));
    for (const entry of workspace.list(path))
      if (!entry.isLink && entry.name !== 'graders')
        place(nodePath.posix.join(name, entry.name), childPath(path, entry.name));
  };
  for (const [written, path] of filesOfCase(registry, skill, testCase))
    place(nodePath.posix.normalize(written.replaceAll('\\', '/')).replace(/^(\.\.(\/|$))+/, ''), path);
  return placed;
}

function refuseAgentSettings(name: string): void {
  if (!AGENT_SETTINGS.test(name)) return;
  throw new UserError(
    l10n.t(
      '"{0}" would change the settings of the agent, so this case cannot run. Move it into a folder.',
      name,
    ),
  );
}

function setupScriptOf(
  { workspace }: Registry,
  skill: Skill,
  { setupScript, file }: EvalCase,
): string | undefined {
  if (!setupScript) return undefined;
  const path = resolveWithin(workspace, skill.boundary, parentOf(file), setupScript);
  if (path && workspace.kindOf(path) === 'file') return path;
  throw new UserError(
    l10n.t(
      'The script "{0}" is missing or outside the project, so this case cannot run. Correct its path.',
      setupScript,
    ),
  );
}

/** Unsaved edits included. */
export async function copyFiles(workspace: Workspace, files: ReadableFiles, folder: string): Promise<void> {
  for (const [name, path] of files) {
    const [copy, source] = [nodePath.join(folder, name), workspace.read(path)];
    await fs.mkdir(nodePath.dirname(copy), { recursive: true });
    if (!source || source.fault) await fs.copyFile(path, copy);
    else await fs.writeFile(copy, (source.hasBom ? BOM : '') + source.text);
    await fs.chmod(copy, workspace.isExecutable?.(path) ? 0o755 : 0o644);
  }
}

/** Confined like the agent, except that it can read the case's folder, where its material is. */
export async function runSetup(
  script: string,
  confinement: Pick<Confinement, 'project' | 'scratch' | 'allowNetwork'>,
  settings: ScriptSettings,
  signal?: AbortSignal,
): Promise<void> {
  const { project, scratch } = confinement;
  const [sandbox = '', ...args] = sandboxWrapper(confinement);
  const { exitCode, stderr } = await runProcess({
    program: findProgram(sandbox) ?? sandbox,
    args: [...args, findProgram(settings.bash ?? 'bash') ?? 'bash', script],
    cwd: project,
    env: { ...scriptEnvironment(settings), TMPDIR: scratch },
    timeoutSeconds: SETUP_SECONDS,
    signal,
  });
  if (exitCode === 0) return (await fs.readdir(project)).forEach(refuseAgentSettings);
  throw errorWith(
    l10n.t(
      '{0} failed to prepare the project, so the agent was not started. Correct the script. It can write only there and in $TMPDIR, and has the network only if the agent does.',
      nameOf(script),
    ),
    stderr.trim().slice(-MAX_SETUP_ERROR),
  );
}

/** Where the expectations could be read: the tests, their history, and the results that are kept. */
export function pathsToHide(registry: Registry, skills: readonly Skill[]): string[] {
  // The agent needs its home, its temporary folder and its programs.
  const needed = [
    os.homedir(),
    os.tmpdir(),
    ...(process.env.PATH ?? '').split(nodePath.delimiter).filter(Boolean),
  ].map((path) => disk.realPath(toCorePath(path)));
  const paths = skills.flatMap((skill) => [
    childPath(skill.boundary, '.git'),
    ...skill.entries
      .filter(({ name }) => TEST_FOLDER.test(name))
      .map(({ name }) => childPath(skill.folder, name)),
    ...testFilesOf(registry, skill).flatMap(({ source: { path } }) =>
      isInside(parentOf(path), skill.folder) ? path : [parentOf(path), path],
    ),
  ]);
  const real = [...new Set([...paths, toCorePath(cacheFolder())].map((path) => disk.realPath(path)))].filter(
    (path) => disk.kindOf(path) && !needed.some((folder) => isInside(path, folder)),
  );
  return real.filter((path) => !real.some((other) => other !== path && isInside(other, path)));
}
