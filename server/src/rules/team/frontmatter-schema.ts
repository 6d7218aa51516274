import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { firstLineIn, type Location } from '../../base/source';
import { entryOf, isNull, nodeAt, valueOf, type DataDocument } from '../../formats/node';
import { spellPath, type Path } from '../../formats/schema/pointer';
import { validateValue } from '../../formats/schema/validate';
import { teamSchemaOf, type TeamSchema } from '../../project/team-schema';
import { sentences } from '../consequence';
import { schemaFaults } from '../contract/schema-faults';
import { skillPlus } from '../example';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';

const config = {
  'skilldesk.yaml': `require:
  frontmatter:
    required: [owner]
    properties:
      owner: { description: The team that answers for the skill, enum: [travel, billing] }
`,
};

export const frontmatterSchema: Rule = {
  id: 'frontmatter-schema',
  severity: 'error',
  summary: "A skill's frontmatter breaks the team's JSON Schema.",
  explanation: `\`require.frontmatter\` in \`skilldesk.yaml\` holds a JSON Schema, or the path of a JSON or YAML file with one.
The whole frontmatter must fit it, and its keys get hover and completion. A schema that cannot be used is reported in
\`skilldesk.yaml\`, so that no skill passes unchecked. \`format\` is not enforced; use \`pattern\`.`,
  examples: [
    { bad: { ...config, ...skillPlus('owner: sales') }, good: { ...config, ...skillPlus('owner: travel') } },
  ],
  *check({ skill, registry, config }) {
    const team = teamSchemaOf(registry, config);
    const document = skill.markdown?.frontmatter;
    if (!team?.schema || faultOf(team) || !skill.markdown) return;
    const related = [{ ...team.declaredAt, message: l10n.t('Required here') }];
    try {
      const value = document?.root && !isNull(document.root) ? valueOf(document.root) : {};
      for (const { path, kind, message } of validateValue(team.schema, value)) {
        yield {
          ...((document && placeOf(document, path)) ?? firstLineOf(skill.source)),
          message: sentences(
            kind === 'unknown' ? l10n.t('"{0}" is not an allowed key.', spellPath(path)) : message,
            l10n.t("Make the frontmatter fit the team's schema."),
          ),
          related,
        };
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield { ...firstLineOf(skill.source), message: error.message, related };
    }
  },
  *checkFile({ kind, config }, { registry }) {
    const team = kind === 'config' ? teamSchemaOf(registry, config) : undefined;
    const fault = team && faultOf(team);
    if (!team || !fault) return;
    yield {
      ...team.declaredAt,
      message: sentences(fault, l10n.t('No frontmatter is checked against this schema. Correct it.')),
    };
  },
};

function faultOf(team: TeamSchema): string | undefined {
  return team.schema ? schemaFaults(team.schema)[0]?.message : team.fault;
}

/** The key of the innermost part of the path that is written. */
function placeOf({ source, root }: DataDocument, path: Path): Location | undefined {
  for (let length = path.length; length > 0; length--) {
    const [holder, step] = [nodeAt(root, ...path.slice(0, length - 1)), path[length - 1] ?? ''];
    const span = entryOf(holder, step)?.keySpan ?? nodeAt(holder, step)?.span;
    if (span) return { source, span: firstLineIn(source, span) };
  }
  return undefined;
}
