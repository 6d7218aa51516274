import type { Command } from 'commander';
import type { DraftFlags } from '../authoring/draft';
import { addModelOptions } from '../model-options';
import { formatOption } from '../options';

export function addDraftCommand(program: Command): void {
  const command = program
    .command('draft')
    .description('have a model draft routing tests for a skill')
    .argument('<skill>', 'its name or its folder')
    .argument('[paths...]', 'folders of the skills that it competes with (default: the current folder)')
    .option('--write', 'add the cases to its tests/skilltest.yaml; otherwise only show the diff')
    .addOption(formatOption());
  addModelOptions(command.optionsGroup('Models:')).action(
    async (skill: string, paths: string[], flags: DraftFlags) => {
      await (await import('../authoring/draft')).runDraft(skill, paths, flags);
    },
  );
}
