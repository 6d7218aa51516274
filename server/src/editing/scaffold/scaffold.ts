import * as l10n from '@vscode/l10n';
import type { Registry } from '../../project/registry';
import type { JsonObject } from '../../formats/node';
import { spellBlock, spellString } from '../../formats/spell';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { SKILLTEST_FILE } from '../../skill/tests/skilltest';
import type { FileChange } from '../../base/change';
import { UserError } from '../../base/faults';
import { joinPath } from '../../base/paths';
import { checkSkillName, checkUnused } from '../skill-name';
import { hostsFixedFor } from './places';
import { ENTRY_TEMPLATES, FIRST_RUN, textParameter } from './scripts';
import { chain } from './steps';

export interface SkillPlan {
  readonly shape: 'instruction' | 'executable' | 'composite';
  readonly name: string;
  /** Without one, a placeholder is written, which the checker flags. */
  readonly description?: string;
  /** The request of the first routing test. Without one there is no such test, as a made-up request proves nothing. */
  readonly query?: string;
  /** Of an executable skill's entry script; Node by default. */
  readonly script?: 'node' | 'python';
  /** The skills that a composite skill calls, in order. With none, a first step is created beside it. */
  readonly steps?: readonly string[];
}

type Creation = Extract<FileChange, { kind: 'create' }>;

/** What differs between the three shapes. */
interface Parts {
  readonly instructions: readonly string[];
  readonly parameters?: JsonObject;
  readonly hasRunTest?: boolean;
  readonly files?: Readonly<Record<string, string>>;
}

/** Throws if a skill of this name and shape cannot be created in the folder. */
export function checkNewSkill(registry: Registry, folder: string, { name, shape }: SkillPlan): void {
  checkSkillName(
    name,
    hostsFixedFor(registry, folder)?.every((host) => host === 'custom') ?? shape !== 'instruction',
  );
  checkUnused(registry.workspace, folder, name);
  if (registry.named(name).some((skill) => registry.rootOf(skill)?.scope === 'project'))
    throw new UserError(l10n.t('Another skill is named "{0}". Choose another name.', name));
}

/** The files of a new skill in `folder`, its `SKILL.md` first. */
export function scaffold(registry: Registry, folder: string, plan: SkillPlan): Creation[] {
  checkNewSkill(registry, folder, plan);
  // The standard rejects a `parameters` key, so where a host is fixed the contract goes in the body.
  const isPortable = hostsFixedFor(registry, folder)?.some((host) => host !== 'custom') ?? false;
  const create = (parts: Parts): Creation[] =>
    Object.entries({
      [SKILL_FILE]: skillText(plan, parts, isPortable),
      ...parts.files,
      ...testFile(plan, parts),
    }).map(([file, text]) => ({ kind: 'create', path: joinPath(folder, plan.name, file), text }));

  if (plan.shape !== 'composite')
    return create(plan.shape === 'executable' ? executable(plan) : instruction());
  const called = (plan.steps ?? []).flatMap((name) => registry.named(name).slice(0, 1));
  if (called.length > 0) return create(composite(called));
  const step = firstStepOf(plan);
  const parts = composite([{ name: step.name, parameters: executable(step).parameters }]);
  return [...create({ ...parts, hasRunTest: true }), ...scaffold(registry, folder, step)];
}

function instruction(): Parts {
  return {
    instructions: [
      `1. ${l10n.t('Say what to find out or read first.')}`,
      `2. ${l10n.t('Say what to do, one step at a time.')}`,
      `3. ${l10n.t('Say how to check the result before answering.')}`,
    ],
  };
}

function executable({ script = 'node' }: SkillPlan): Parts {
  const { file, program, text } = ENTRY_TEMPLATES[script];
  return {
    instructions: [
      l10n.t('Run the script with the arguments as one JSON string. It prints one JSON result.'),
      '',
      '```sh',
      `${program} ${file} '${JSON.stringify(FIRST_RUN.input)}'`,
      '```',
    ],
    parameters: textParameter(l10n.t('The text to work on.')),
    hasRunTest: true,
    files: { [file]: text },
  };
}

function composite(called: readonly Pick<Skill, 'name' | 'parameters'>[]): Parts {
  const { steps, parameters } = chain(called);
  return {
    instructions: [
      l10n.t(
        'Run the steps of {0} in order, and answer with the result of the last.',
        '[workflow.yaml](workflow.yaml)',
      ),
    ],
    parameters,
    files: { 'workflow.yaml': lines(spellBlock({ steps })) },
  };
}

function firstStepOf({ name }: SkillPlan): SkillPlan {
  return {
    shape: 'executable',
    name: `${name}${name.includes('_') ? '_' : '-'}step`,
    description: l10n.t('Counts the characters of a text. Use when asked for the length of a text.'),
    query: l10n.t('How many characters does this text have?'),
  };
}

function skillText(
  { name, description }: SkillPlan,
  { instructions, parameters }: Parts,
  isPortable: boolean,
): string {
  // With "TODO", a skill named like "example-mail" would be taken for a template and left out.
  const text =
    description?.trim() || `FIXME: ${l10n.t('Say what "{0}" does, and when to use it.', wordsOf(name))}`;
  const contractInBody = parameters &&
    isPortable && [
      '',
      `## ${l10n.t('Parameters')}`,
      '',
      '```json',
      JSON.stringify(parameters, null, 2),
      '```',
    ];
  return lines([
    '---',
    `name: ${name}`,
    `description: ${spellString(text)}`,
    ...(parameters && !isPortable ? ['version: 0.1.0', ...spellBlock({ parameters })] : []),
    '---',
    '',
    `# ${name}`,
    '',
    ...instructions,
    ...(contractInBody || []),
  ]);
}

function testFile({ query }: SkillPlan, { hasRunTest }: Parts): Record<string, string> {
  const request = query?.trim();
  if (!request && !hasRunTest) return {};
  const text = lines([
    'routing:',
    `  # ${l10n.t('Add requests that should reach this skill, and near misses with "expect: other".')}`,
    request ? `  - query: ${spellString(request)}` : '  # - query:',
    ...(hasRunTest ? spellBlock({ run: [{ name: l10n.t('counts characters'), ...FIRST_RUN }] }) : []),
  ]);
  return { [SKILLTEST_FILE]: text };
}

function wordsOf(name: string): string {
  return name.replace(/[-_.]/g, ' ');
}

function lines(texts: readonly string[]): string {
  return `${texts.join('\n')}\n`;
}
