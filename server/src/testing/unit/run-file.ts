import fs from 'node:fs/promises';
import path from 'node:path';
import type { Skill } from '../../skill/skill';
import { relativePath } from '../../base/paths';
import { inTemporaryFolder } from '../../base/temporary';
import type { UnitCase } from '../../skill/tests/case';
import { scriptEnvironment, type ScriptSettings } from '../../runtime/environment';
import { interpreterFor, runInterpreter } from '../../runtime/interpreter';
import type { ProcessResult } from '../../base/process';
import { nodeTest } from './node-test';
import { pytest } from './pytest';
import type { UnitReport } from './runner';

export const UNIT_TIMEOUT_SECONDS = 300;

export interface FileRun extends ProcessResult {
  readonly label: string;
  readonly hasExitedEarly: boolean;
  readonly reports: readonly UnitReport[];
}

export async function runUnitFile(
  { file, runner: runnerId }: UnitCase,
  skill: Skill,
  settings: ScriptSettings,
  signal?: AbortSignal,
): Promise<FileRun> {
  const runner = runnerId === 'pytest' ? pytest : nodeTest;
  const interpreter = interpreterFor(file, skill, settings);
  return inTemporaryFolder('skilldesk-unit-', async (scratch) => {
    const report = path.join(scratch, 'report');
    const finished = await runInterpreter(interpreter, {
      // Both runners read brackets in a path as a pattern, so the folders above the skill stay out of it.
      args: await runner.prepare(relativePath(skill.folder, file), report, scratch),
      cwd: skill.folder,
      // A skill that is a class in its team's framework imports that from the project's root.
      env: { PYTHONPATH: skill.boundary, ...scriptEnvironment(settings) },
      timeoutSeconds: UNIT_TIMEOUT_SECONDS,
      signal,
    });
    const written = await fs.readFile(report, 'utf8').catch(() => '');
    const hasExitedEarly = runner.hasExitedEarly(finished.stdout);
    return { ...finished, label: runner.label, hasExitedEarly, reports: await runner.read(written, file) };
  });
}
