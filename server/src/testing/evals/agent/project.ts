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
// An agent takes its settings from these, its sandbox's among them.
const AGENT_SETTINGS = /^\.(claude|codex|gemini|plugin|env)(\/|$)/i;

/** What a temporary project is made of. */
export interface ProjectPlan {
  readonly skills: readonly Skill[];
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
  const skills = [...new Set([skill, ...withCallees(registry, [skill, ...siblings])])];
  const skillFiles = skills.flatMap((each) =>
    [
      ...filesOfSkill(registry, each, Infinity).files,
      [each.markdown ? SKILL_FILE : nameOf(each.file), each.file],
    ].map(([name, path = '']) => [`${each.folderName}/${name}`, path] as const),
  );
  return {
    skills,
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
    if (AGENT_SETTINGS.test(name)) {
      throw new UserError(
        l10n.t(
          '"{0}" would change the settings of the agent, so this case cannot run. Move it into a folder.',
          name,
        ),
      );
    }
    if (workspace.kindOf(path) === 'file') return void (tests.has(path) || placed.set(name, path));
    for (const entry of workspace.list(path))
      if (!entry.isLink && entry.name !== 'graders')
        place(nodePath.posix.join(name, entry.name), childPath(path, entry.name));
  };
  for (const [written, path] of filesOfCase(registry, skill, testCase))
    place(nodePath.posix.normalize(written.replaceAll('\\', '/')).replace(/^(\.\.(\/|$))+/, ''), path);
  return placed;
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

/** Like any script of a test, it runs as the user. */
export async function runSetup(
  script: string,
  cwd: string,
  settings: ScriptSettings,
  signal?: AbortSignal,
): Promise<void> {
  const { exitCode, stderr } = await runProcess({
    program: findProgram('bash') ?? 'bash',
    args: [script],
    cwd,
    env: scriptEnvironment(settings),
    timeoutSeconds: SETUP_SECONDS,
    signal,
  });
  if (exitCode === 0) return;
  throw errorWith(
    l10n.t(
      '{0} failed to prepare the project, so the agent was not started. Correct the script.',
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
