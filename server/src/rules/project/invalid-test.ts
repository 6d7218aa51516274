import { testProblemsOf } from '../../testing/files/find';
import { parseData } from '../../skill/data/parse';
import type { SourceFile } from '../../workspace/source';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import type { Files, Problem, Rule } from '../rule';
import { jsonProblems } from '../syntax/json-syntax';
import { yamlProblems } from '../syntax/yaml-syntax';

const tests = (key: string): Files => ({
  ...skillPlus(),
  'pack-list/tests/skilltest.yaml': `routing:\n  - query: Book me a flight\n    ${key}: none\n`,
});

const syntaxBySource = new WeakMap<SourceFile, Problem[]>();

export const invalidTest: Rule = {
  id: 'invalid-test',
  severity: 'warning',
  summary: 'A test file or one of its cases cannot be run.',
  explanation: `The file does not parse, a case has a wrong key or value, or it expects a skill that does not exist. The skill
itself still loads, so this is a warning; \`skilldesk test\` reports the same cases as errored.`,
  examples: [{ bad: tests('expcet'), good: tests('expect') }],
  checkAmongOthers: ({ skill, registry }) =>
    testProblemsOf(registry, skill).flatMap(({ source, span, message, suggestion }): Problem[] => {
      const syntax =
        source === skill.source || source === skill.manifest?.source ? [] : syntaxProblems(source);
      const fixes = suggestion === undefined ? undefined : () => [replaceFix({ source, span }, suggestion)];
      return syntax.length > 0 ? syntax : [{ source, span, message, fixes }];
    }),
};

/** In plain words and with fixes, as for the skill's own files. */
function syntaxProblems(source: SourceFile): Problem[] {
  let problems = syntaxBySource.get(source);
  if (!problems) {
    const document = /\.(json|ya?ml)$/i.test(source.path) ? parseData(source) : undefined;
    problems = !document ? [] : document.format === 'json' ? jsonProblems(document) : yamlProblems(document);
    syntaxBySource.set(source, problems);
  }
  return problems;
}
