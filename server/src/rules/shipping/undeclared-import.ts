import * as l10n from '@vscode/l10n';
import { readWithin } from '../../base/confined';
import { derivedFromText } from '../../base/derived';
import { childPath, isInside, nameOf, parentOf, selfAndParents } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import { derivedFrom } from '../../project/derived';
import { filesOf, textFilesOf } from '../../project/skill-files';
import { importsIn, type Import } from '../../skill/contents/imports';
import { isScript, isTestFile } from '../../skill/contents/kinds';
import { listOf } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Context, Rule } from '../rule';

const DECLARATIONS =
  /^(requirements.*\.txt|pyproject\.toml|setup\.(py|cfg)|package\.json|environment\.ya?ml|Pipfile)$/;
const NOT_RUN = /(^|\/)(assets|templates?|examples?|references?|samples?|vendor)\//;
const script = { 'pack-list/scripts/weigh.py': 'import yaml\n' };
const BODY = 'Run `python3 scripts/weigh.py`.';

export const undeclaredImport: Rule = {
  id: 'undeclared-import',
  severity: 'info',
  summary: 'A script imports a package that the skill never mentions.',
  explanation: `The script works for its author and fails on a clean machine, where the model then has to guess what to
install. Name the package in \`compatibility\` or the body, in a \`requirements.txt\` or \`package.json\`, or in the
script's own header. Checked are the top-level imports of Python and JavaScript files, apart from tests and templates.`,
  examples: [
    {
      bad: { ...script, ...skillWith([NAME, DESCRIPTION], BODY) },
      good: { ...script, ...skillWith([NAME, DESCRIPTION, 'compatibility: Needs Python and PyYAML.'], BODY) },
    },
  ],
  *check(context) {
    const { skill, registry } = context;
    const sources = textFilesOf(registry, skill);
    const imports = sources
      .filter((source) => isRun(source, skill.folder))
      .flatMap((source) => importsIn(source));
    const firsts = new Map(imports.toReversed().map((each) => [each.packageName, each]));
    const missing = imports.filter(
      (each) =>
        firsts.get(each.packageName) === each &&
        !isLocal(context, each) &&
        !isDeclared(context, sources, each),
    );
    const [first] = missing;
    if (!first) return;
    yield {
      source: first.source,
      span: first.span,
      message: l10n.t(
        'Nothing in the skill says to install {0}, so its scripts fail on a clean machine. Name what they need in "compatibility".',
        listOf(missing.map(({ packageName }) => packageName)),
      ),
    };
  },
};

function isRun(source: SourceFile, folder: string): boolean {
  const path = source.path.slice(folder.length);
  return isScript(source) && !NOT_RUN.test(path) && !isTestFile(path);
}

function isLocal({ registry, skill }: Context, { source, text }: Import): boolean {
  const { files, links } = filesOf(registry, skill);
  const isModule = (path: string): boolean => {
    const local = path.slice(skill.folder.length);
    return `${local}/`.includes(`/${text}/`) || local.endsWith(`/${text}.py`);
  };
  // A script that changes its search path may import from anywhere.
  return (
    source.path.endsWith('.py') &&
    (files.some(isModule) || links.some(isModule) || source.text.includes('sys.path'))
  );
}

function isDeclared(
  { registry, skill }: Context,
  sources: readonly SourceFile[],
  { packageName }: Import,
): boolean {
  const above = [...selfAndParents(parentOf(skill.folder))].filter((folder) =>
    isInside(skill.boundary, folder),
  );
  return [...sources, ...above.flatMap((folder) => declarationsIn(registry, skill.boundary, folder))].some(
    (source) => mentions(source, packageName),
  );
}

const mentions = derivedFromText((source: SourceFile, packageName: string): boolean => {
  const name = packageName.replace(/[-_.]/g, '[-_.]');
  // In a script the import itself must not count, only a header or a hint to install.
  const lead =
    isScript(source) && nameOf(source.path) !== 'setup.py'
      ? String.raw`(?:^#|install|require[sm]|dependenc).*?`
      : '';
  return new RegExp(String.raw`${lead}(?<![\w.])${name}(?![a-z])`, 'im').test(source.text);
});

const declarationsIn = derivedFrom('layout', ({ workspace }, boundary: string, folder: string) =>
  workspace
    .list(folder)
    .filter(({ name }) => DECLARATIONS.test(name))
    .flatMap(({ name }) => readWithin(workspace, boundary, folder, childPath(folder, name)) ?? []),
);
