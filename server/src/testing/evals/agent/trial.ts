import fs from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../../base/faults';
import { inTemporaryFolder } from '../../../base/temporary';
import { DEFAULT_TASK_LIMITS, TASK_DRIVERS, type TaskAgent } from '../../../engines/agents/tasks/ids';
import { isToolUse, runTask, type TaskStep } from '../../../engines/agents/tasks/run';
import { traced } from '../../../engines/models/trace';
import { HOSTS } from '../../../hosts/profiles';
import { redacted, secretsOf } from '../../../runtime/secrets';
import type { EvalCase } from '../../../skill/tests/case';
import { clip, type Attempt } from '../../attempt';
import type { Trial } from '../../result';
import { gradeExactly } from '../exact';
import { expectationsOf, gradeWork } from '../judge';
import { outcomeOfGrades } from '../outcome';
import { loadsAny, withSkillCalls } from './loading';
import { changedSince, keptFiles, readProduced, snapshotOf } from './produced';
import { copyFiles, pathsToHide, runSetup, type ProjectPlan } from './project';

// The agent's commands inherit these, and may print them.
const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;

export interface TrialPlan extends TaskAgent {
  readonly withSkill: boolean;
  /** Counts from 1. */
  readonly run: number;
}

export function labelOfAgent({ agent, model }: TaskAgent): string {
  return model ? `${HOSTS[agent].label} (${model})` : HOSTS[agent].label;
}

/** One run of an eval in a fresh project, graded. What keeps it from being graded makes it `errored`. */
export function runTrial(
  attempt: Attempt,
  testCase: EvalCase,
  plan: ProjectPlan,
  trial: TrialPlan,
): Promise<Trial> {
  const { registry, options, engines } = attempt.context;
  const { signal, scripts = {}, evalLimits = DEFAULT_TASK_LIMITS } = options;
  const { agent, withSkill, run } = trial;
  return inTemporaryFolder('skilldesk-eval-', async (temporary) => {
    const settings = await fs.realpath(temporary);
    const [project, scratch] = [path.join(settings, 'project'), path.join(settings, 'tmp')];
    const { skillsFolder } = await TASK_DRIVERS[agent]();
    for (const folder of [project, scratch]) await fs.mkdir(folder);
    await copyFiles(registry.workspace, plan.caseFiles, project);
    if (plan.setupScript)
      await runSetup(plan.setupScript, { ...evalLimits, project, scratch }, scripts, signal);
    if (withSkill) await copyFiles(registry.workspace, plan.skillFiles, path.join(project, skillsFolder));

    const before = snapshotOf(project);
    const steps: TaskStep[] = [];
    const started = performance.now();
    const task = {
      ...{ ...evalLimits, ...trial, project, scratch, settings, signal },
      prompt: promptOf(testCase, plan),
      hidden: pathsToHide(registry, plan.skills),
      names: plan.skills.flatMap(({ name, folderName }) => [...new Set([name, folderName])]),
      plugin: plan.plugin,
      hasSkills: withSkill,
    };
    const ending = await runTask(task, steps).catch(userError);
    const durationMs = Math.round(performance.now() - started);

    const paths = changedSince(before, project);
    const calls = withSkillCalls(steps.filter(isToolUse), plan.skills, skillsFolder);
    const secrets = secretsOf({ passEnv: Object.keys(process.env).filter((name) => SECRET_NAME.test(name)) });
    const [transcript, files] = redacted(
      [transcriptOf(steps, clip), keptFiles(project, paths)] as const,
      secrets,
    );
    const isLoaded = withSkill && (await loadsAny(plan.tested, agent, testCase.prompt, calls));
    const facts = { agent: labelOfAgent(trial), withSkill, run, isLoaded, durationMs, transcript, files };
    if (ending instanceof UserError)
      return { ...facts, status: 'errored', message: ending.message, grades: [] };

    const last = steps.at(-1);
    const answer = last && !isToolUse(last) ? last.text : '';
    const read = (name: string): string | undefined => readProduced(project, name);
    const work = { calls, paths, read, transcript: transcriptOf(steps, (text) => text) };
    const checks = (testCase.checks ?? []).filter(({ isWithOnly }) => withSkill || !isWithOnly);
    const exact = checks.map((check) => redacted(gradeExactly(check, answer, work), secrets));
    const judge = engines.judge ?? engines.chat;
    const exchanges = attempt.record(withSkill ? 'judge' : 'judge-without-skill', run - 1);
    const material = {
      task: testCase.prompt,
      transcript,
      files,
      fileCount: paths.length,
      answer: redacted(answer, secrets),
    };
    const judged = judge
      ? await gradeWork(traced(judge, exchanges), expectationsOf(testCase), material, signal).catch(userError)
      : [];
    const measured = { ...facts, ...ending.usage };
    if (judged instanceof UserError)
      return { ...measured, status: 'errored', message: judged.message, grades: exact };
    const grades = [...exact, ...judged];
    const { status, message } = outcomeOfGrades(grades, 'agent');
    return { ...measured, status, message, grades };
  });
}

function userError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  throw error;
}

function promptOf({ prompt }: EvalCase, { caseFiles }: ProjectPlan): string {
  const listed = [...caseFiles.keys()].map((name) => `- ${name}`).join('\n');
  return listed ? `${prompt}\n\nMy files:\n${listed}` : prompt;
}

/** A call is a line of JSON as in Claude Code's own trace, which patterns are written for. */
function transcriptOf(steps: readonly TaskStep[], shortened: (text: string) => string): string {
  const textOf = (step: TaskStep): string => {
    if (!isToolUse(step)) return `[assistant]\n${step.text}`;
    const call = `[call] {"name":${JSON.stringify(step.tool)},"input":${shortened(step.input)}}`;
    return `${call}\n[${step.isError ? 'error' : 'result'}]\n${shortened(step.output ?? '')}`.trimEnd();
  };
  return steps.map(textOf).join('\n\n');
}
