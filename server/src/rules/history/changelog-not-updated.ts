import * as l10n from '@vscode/l10n';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { ExampleFiles, Rule } from '../rule';
import { changelogsOf, editsOf } from './edits';

const project = (body: string, entries: string): ExampleFiles => ({
  ...skillWith([NAME, DESCRIPTION], body),
  'pack-list/CHANGELOG.md': `# Changelog\n\n${entries}\n`,
});

export const changelogNotUpdated: Rule = {
  id: 'changelog-not-updated',
  severity: 'warning',
  summary: 'A skill has changed since a git ref, but the changelog that it keeps has not.',
  explanation: `Checked only by \`skilldesk check --against REF\`, and only for a skill that keeps a changelog: a \`CHANGELOG.md\`, \`CHANGES.md\` or \`HISTORY.md\` in its folder, a \`changelog\` key, or a section headed "Changelog", "Version history" or 更新日志.

A changelog that skips a change tells its readers that nothing happened. Changes to tests need no entry.`,
  examples: [
    {
      committed: project('Ask how long the trip is.', '- First release.'),
      bad: project('Ask about the weather too.', '- First release.'),
      good: project('Ask about the weather too.', '- Ask about the weather.\n- First release.'),
    },
  ],
  *check(context) {
    const { skill, registry, baseline } = context;
    const edits = editsOf(context);
    if (!baseline || !edits) return;
    const old = changelogsOf(baseline.registry.workspace, edits.before).map(({ words }) => words);
    const changelogs = changelogsOf(registry.workspace, skill);
    if (!changelogs[0] || changelogs.some(({ words }) => !old.includes(words))) return;
    const message = l10n.t(
      '{0} has changed since {1}, but this changelog has not, so its readers will miss the change. Add an entry.',
      edits.file,
      baseline.ref,
    );
    yield { ...changelogs[0], message };
  },
};
