import * as l10n from '@vscode/l10n';
import lt from 'semver/functions/lt';
import valid from 'semver/functions/valid';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Rule } from '../rule';
import { editsOf } from './edits';

export const versionNotRaised: Rule = {
  id: 'version-not-raised',
  severity: 'warning',
  summary: 'A skill has changed since a git ref, but its version has not gone up.',
  explanation: `Checked only by \`skilldesk check --against REF\`, and only for a skill that has a version.

Whoever installs or pins a skill goes by its version, so two different skills under one number cannot be told apart. Any file in the skill's folder counts as a change, except tests, the changelog and files that git ignores.`,
  examples: [
    {
      committed: skillWith([NAME, DESCRIPTION, 'version: 1.2.0'], 'Ask how long the trip is.'),
      bad: skillWith([NAME, DESCRIPTION, 'version: 1.2.0'], 'Ask about the weather too.'),
      good: skillWith([NAME, DESCRIPTION, 'version: 1.3.0'], 'Ask about the weather too.'),
    },
  ],
  *check(context) {
    const { skill, baseline } = context;
    const edits = skill.version && editsOf(context);
    const [before, after] = [edits?.before.version, skill.version];
    if (!baseline || !edits || !before || !after) return;
    if (after.text === before.text) {
      const message = l10n.t(
        '{0} has changed since {1}, but the version is still {2}, so users cannot tell the two apart. Raise it.',
        edits.file,
        baseline.ref,
        after.text,
      );
      yield { ...after, message };
    } else if (valid(after.text) && valid(before.text) && lt(after.text, before.text)) {
      const message = l10n.t(
        'The version was {0} at {1} and is lower now, so this change looks like an older release. Raise it.',
        before.text,
        baseline.ref,
      );
      yield { ...after, message };
    }
  },
};
