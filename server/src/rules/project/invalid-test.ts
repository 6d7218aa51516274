import * as l10n from '@vscode/l10n';
import { groupBy } from '../../base/group-by';
import { plural } from '../../base/labels';
import type { TestProblem } from '../../skill/tests/file';
import { sentences } from '../consequence';
import type { Registry } from '../../project/registry';
import { derived } from '../../base/derived';
import { parseData } from '../../formats/parse';
import type { Skill } from '../../skill/skill';
import { testFilesOf, testProblemsOf } from '../../project/tests/find';
import type { SourceFile } from '../../base/source';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import { cutsInData } from '../frontmatter/yaml-cuts-text';
import type { ExampleFiles, Problem, Rule } from '../rule';
import { jsonProblems } from '../syntax/json-syntax';
import { yamlProblems } from '../syntax/yaml-syntax';

/** It may also be a case about templates, so it is still read, unlike a `TEMPLATE`. */
const MAY_BE_TEMPLATE = /[/._](template|example)[/.]/;
const tests = (key: string): ExampleFiles => ({
  ...skillPlus(),
  'pack-list/tests/skilltest.yaml': `routing:\n  - query: Book me a flight\n    ${key}: none\n`,
});

export const invalidTest: Rule = {
  id: 'invalid-test',
  severity: 'warning',
  summary: 'A test file or one of its cases cannot be run.',
  explanation: `The file cannot be opened, does not parse, holds no case or belongs to no skill; a case has a wrong key or value; or it expects a skill that does not exist. The skill
itself still loads, so this is a warning; \`skilldesk test\` reports the same cases as errored. A query that YAML
cuts short at a \`#\` is reported too. A template gets info, and so do home-made files whose cases are unclear; those of one shape make one finding.
\`check\` warns once of a mistake that is repeated.`,
  examples: [{ bad: tests('expcet'), good: tests('expect') }],
  checkAmongOthers({ skill, registry }) {
    const files = testFilesOf(registry, skill);
    if (files.length === 0) return [];
    const problems = oncePerShape(testProblemsOf(registry, skill)).flatMap(
      ({ source, span, message, suggestion, related, shape }): Problem[] => {
        const isOwnFile = source === skill.source || source === skill.manifest?.source;
        if (isOwnFile ? isDamaged(skill, source) : isGap(registry, source)) return [];
        const syntax = isOwnFile || source.text.trim() === '' ? [] : syntaxProblems(source);
        const fixes = suggestion === undefined ? undefined : () => [replaceFix({ source, span }, suggestion)];
        // A home-made file has a runner of its own, and a template is not meant to run.
        const isAdvice =
          shape !== undefined || MAY_BE_TEMPLATE.test(source.path.slice(skill.boundary.length));
        const severity = isAdvice ? 'info' : undefined;
        return syntax.length > 0
          ? syntax
          : [{ source, span, message, severity, fixes, related, causes: [message] }];
      },
    );
    return [...problems, ...files.flatMap(({ source }) => cutsIn(source))];
  },
};

function oncePerShape(problems: readonly TestProblem[]): (TestProblem & Pick<Problem, 'related'>)[] {
  return [...groupBy(problems, (problem) => problem.shape ?? problem).values()].flatMap(
    ([first, ...rest]) => {
      if (!first || rest.length === 0) return first ?? [];
      const more = l10n.t('The same problem occurs in {0} besides this one.', plural.files(rest.length));
      return { ...first, message: sentences(first.message, more), related: rest };
    },
  );
}

/** Other rules report these. */
function isDamaged({ markdown, manifest }: Skill, source: SourceFile): boolean {
  const document = source === manifest?.source ? manifest : markdown?.frontmatter;
  return document?.faults.length !== 0;
}

function isGap({ gaps }: Registry, { path }: SourceFile): boolean {
  return gaps.some(({ source }) => source.path === path);
}

/** "Where is order #12?" would be tested as "Where is order". */
const cutsIn = derived((source: SourceFile): Problem[] =>
  /\.ya?ml$/i.test(source.path) && / #\S/.test(source.text) ? cutsInData(parseData(source)) : [],
);

/** In plain words and with fixes, as for the skill's own files. */
const syntaxProblems = derived((source: SourceFile): Problem[] => {
  if (source.fault || !/\.(json|ya?ml)$/i.test(source.path)) return [];
  const document = parseData(source);
  return document.format === 'json' ? jsonProblems(document) : yamlProblems(document);
});
