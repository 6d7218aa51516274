import * as l10n from '@vscode/l10n';
import { itemsOf, nodeAt, stringOf } from '../../formats/node';
import { resolveWithin } from '../../base/confined';
import type { Contract } from '../../skill/skill';
import { skillWithParameter } from '../example';
import { replaceFix } from '../fixes';
import { isGarbled, narrowTo } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { placeAt, writtenContracts, type WrittenContract } from './contracts';
import { schemaFaults } from './schema-faults';

export const invalidContract: Rule = {
  id: 'invalid-contract',
  severity: 'error',
  summary: 'A contract is not a valid JSON Schema or list of parameters.',
  explanation: `An agent cannot offer a skill to its model, or check the arguments, with a broken contract. Every contract is
checked wherever it is written: in frontmatter, in \`manifest.json\`, in a file that the key points to, or under a
"Parameters" heading. \`$schema\` chooses between draft-07 (the default), 2019-09 and 2020-12.

This covers breaches of the draft, a \`$ref\` that points to nothing, a bad \`pattern\`, a missing file, and a parameter
with no name or a repeated one. A \`$ref\` to another document is never fetched, and is a warning.`,
  examples: [
    {
      bad: skillWithParameter('type: int', 'description: Length of the trip'),
      good: skillWithParameter('type: integer', 'description: Length of the trip'),
    },
  ],
  *check(context) {
    for (const contract of context.skill.contracts) yield* unusable(context, contract);
    for (const contract of writtenContracts(context.skill)) {
      yield* listProblems(contract);
      for (const { path, message, correction, isExternal } of schemaFaults(contract.schema)) {
        const place = placeAt(contract, path);
        yield {
          ...place,
          message,
          severity: isExternal ? 'warning' : 'error',
          fixes: () =>
            correction ? [replaceFix(narrowTo(place, correction.written), correction.meant)] : [],
        };
      }
    }
  },
};

function* unusable(
  { skill, registry }: Context,
  { document, pointer, schema, declaredAt }: Contract,
): Generator<Problem> {
  if (pointer && !document) {
    const isInside = resolveWithin(registry.workspace, skill.boundary, skill.folder, pointer.text);
    yield {
      ...pointer,
      message: isInside
        ? l10n.t(
            '{0} does not exist, so the skill has no contract. Add the file, or correct the path.',
            pointer.text,
          )
        : l10n.t(
            '{0} lies outside the project and is not read, so the skill has no contract. Move it into the skill.',
            pointer.text,
          ),
    };
  } else if (document && !schema && !isGarbled(document, declaredAt.span)) {
    yield {
      ...declaredAt,
      message: l10n.t(
        'This is not a contract, so arguments cannot be checked. Give a JSON Schema, a list of parameters, or the path of a JSON or YAML file.',
      ),
    };
  }
}

function* listProblems({ source, node }: WrittenContract): Generator<Problem> {
  const names = new Set<string>();
  for (const item of itemsOf(node)) {
    const [name, required] = [nodeAt(item, 'name'), nodeAt(item, 'required')];
    const text = stringOf(name);
    if (!name || !text) {
      yield {
        source,
        span: (name ?? item).span,
        message: l10n.t(
          'This parameter has no name, so it is left out of the contract. Give it "name", "type" and "description".',
        ),
      };
      continue;
    }
    if (names.has(text))
      yield {
        source,
        span: name.span,
        message: l10n.t('The parameter "{0}" is listed twice, so only the last counts. Keep one.', text),
      };
    names.add(text);
    if (required?.kind === 'scalar' && required.value !== null && typeof required.value !== 'boolean')
      yield {
        source,
        span: required.span,
        message: l10n.t(
          '"required" must be true or false, so this parameter counts as optional. Write one of the two, without quotes.',
        ),
      };
  }
}
