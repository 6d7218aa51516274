import { addDraftedTests } from '../../api/add-tests';
import { skillMeant } from '../../api/named-skill';
import { draftTests } from '../../api/tuning';
import type { DraftedCase } from '../../api/types';
import { chatEnginesFrom, type ModelOptions } from '../model-options';
import { counted } from '../terminal';
import { proposalText, propose, selectAround } from './proposal';

export interface DraftFlags extends ModelOptions {
  readonly write?: boolean;
  readonly format: 'text' | 'json';
}

export async function runDraft(written: string, paths: readonly string[], flags: DraftFlags): Promise<void> {
  const project = selectAround([written], paths);
  const skill = skillMeant(project, written, process.cwd());
  const engines = await chatEnginesFrom(flags, 'Drafting tests');
  const cases = await draftTests(project, skill, { engines });
  const model = engines.chat.name;
  propose([addDraftedTests(project, skill, cases)], [skill], flags.write, (proposal) =>
    flags.format === 'json'
      ? JSON.stringify({ skill: skill.name, model, cases, ...proposal }, null, 2)
      : proposalText(proposal, [summaryOf(cases, skill.name, model)], flags.write),
  );
}

function summaryOf(cases: readonly DraftedCase[], skill: string, model: string): string {
  if (cases.length === 0) return `${model} drafted no request for ${skill} that is not tested already.`;
  const hits = cases.filter(({ shouldTrigger }) => shouldTrigger).length;
  return `${model} drafted ${counted(hits, 'request')} that should reach ${skill}, and ${cases.length - hits} that should not. Read them, and keep only those that you agree with.`;
}
