import * as l10n from '@vscode/l10n';
import { derivedFromText } from '../../base/derived';
import { matchesOnLines } from '../../base/line-matches';
import { joinPath } from '../../base/paths';
import { insertion, type SourceFile } from '../../base/source';
import { pluginOf } from '../../project/plugins';
import { namedTextFile, textFilesOf } from '../../project/skill-files';
import { isScript } from '../../skill/contents/kinds';
import type { SkillMarkdown } from '../../skill/skill';
import { lineNear, surroundingsOf } from '../body/surroundings';
import { sentences } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { editFix } from '../fixes';
import { firstLineOf, isAmongTests } from '../places';
import type { Context, Problem, Rule } from '../rule';
import { instructionsOf } from './documents';

const INTERPRETERS: Readonly<Record<string, string>> = {
  sh: 'bash',
  bash: 'bash',
  py: 'python3',
  js: 'node',
  mjs: 'node',
  rb: 'ruby',
};
/** A path at the start of a line, of inline code, or of a later command in a line. */
const COMMAND =
  /(?<=(?:^[ \t]*(?:\$ )?|`|&& |\| |\$\())("?)(\$?\{\w+\}\/|\.\/|(?=(?:scripts|bin)\/))([\w./-]{1,200})\1(?=[ `)]|$)/gm;
const SHELL = /^(|sh|bash|zsh|shell|console)$/;

const running = (command: string): Record<string, string> => ({
  'pack-list/scripts/weigh.py': 'print(23)\n',
  ...skillWith([NAME, DESCRIPTION], `\`\`\`sh\n${command} suitcase\n\`\`\``),
});

export const scriptCannotStart: Rule = {
  id: 'script-cannot-start',
  severity: 'warning',
  summary: 'A script lacks the mode, the first line or the line ends that it needs to start.',
  explanation: `A script that the text runs by its path alone must be executable and start with \`#!\`. Zips and some
installers lose the mode, so naming the interpreter is the safer cure. A call in
inline code gets info, as the model often adds the interpreter. A shell script with Windows line ends fails however
it is started. Modes and line ends are not checked on Windows, where git may have changed both.`,
  examples: [{ bad: running('scripts/weigh.py'), good: running('python3 scripts/weigh.py') }],
  check: (context) => [...directCalls(context), ...shellScriptsWithCrlf(context)],
};

function* directCalls(context: Context): Generator<Problem> {
  const { skill, registry } = context;
  if (!skill.source.text.includes('PLUGIN_ROOT') && !textFilesOf(registry, skill).some(isScript)) return;
  const seen = new Set<string>();
  for (const document of instructionsOf(registry, skill)) {
    for (const { span, anchor, path, isLiteral } of callsIn(document)) {
      const folder = anchor.includes('PLUGIN_ROOT') ? pluginOf(registry, skill)?.folder : skill.folder;
      const file = folder && joinPath(folder, path);
      if (!file || seen.has(file)) continue;
      seen.add(file);
      const script = namedTextFile(registry, skill, file);
      const wrong = script && isScript(script) && whyNot(context, script, path);
      if (!wrong) continue;
      const { source } = document;
      const interpreter = interpreterOf(script);
      const title = l10n.t('Run it with {0}', interpreter ?? '');
      yield {
        source,
        span,
        severity: isLiteral ? 'warning' : 'info',
        message: sentences(wrong, l10n.t('Put its interpreter in front, or correct the file.')),
        fixes: () =>
          interpreter ? [editFix(title, 'unsafe', source, insertion(span.start, `${interpreter} `))] : [],
      };
    }
  }
}

function whyNot({ registry, skill }: Context, script: SourceFile, name: string): string | undefined {
  const isExecutable = registry.workspace.isExecutable?.(script.path);
  if (isExecutable === false && !/chmod [ua]?\+x/.test(skill.source.text))
    return l10n.t('{0} is not executable, so this command fails with "permission denied".', name);
  if (isShellScript(script)) return undefined;
  if (script.hasBom || !script.text.startsWith('#!'))
    return l10n.t('{0} does not start with "#!", so the shell takes it for a shell script.', name);
  return isExecutable && /^.*\r\n/.test(script.text)
    ? l10n.t('{0} has Windows line ends, so its interpreter is not found.', name)
    : undefined;
}

/** Inline code counts only with arguments or after "run": a path alone there mostly just names the file. */
const callsIn = derivedFromText((document: SkillMarkdown) => {
  const { text } = document.source;
  const calls = matchesOnLines(text, /\/(?<=(?:scripts|bin|[.}])\/)/g, COMMAND).flatMap(
    ({ 0: all, 2: anchor = '', 3: path = '', index: start }) => {
      const span = { start, end: start + all.length };
      if (start < document.bodyStart || /\.(md|json|ya?ml|txt|ps1|bat|cmd)$|\/$/.test(path)) return [];
      const around = surroundingsOf(document, start);
      const line = lineNear(text, start);
      const [before, after] = [text.slice(line.start, start), text.slice(span.end, line.end)];
      const isContinued = /\\\r?\n$/.test(text.slice(Math.max(0, line.start - 3), line.start));
      const isCall =
        around.kind === 'fence'
          ? SHELL.test(around.block.language) &&
            !isContinued &&
            !before.includes('`') &&
            (around.block.language !== '' || (/^( [-<"$\w]|$)/.test(after) && !/^ - /.test(after)))
          : around.kind === 'span' &&
            (after.startsWith(' ') ||
              before.endsWith('!`') ||
              (anchor !== '' && /\b(run|execute):? `$/i.test(before)));
      return isCall
        ? [{ span, anchor, path, isLiteral: around.kind === 'fence' || before.endsWith('!`') }]
        : [];
    },
  );
  return calls.sort((a, b) => Number(b.isLiteral) - Number(a.isLiteral));
});

function shellScriptsWithCrlf({ registry, skill }: Context): Problem[] {
  return textFilesOf(registry, skill)
    .filter((source) => isShellScript(source) && /^.*\r\n/.test(source.text))
    .filter(({ path }) => registry.workspace.isExecutable?.(path) !== undefined && !isAmongTests(skill, path))
    .map((source) => ({
      ...firstLineOf(source),
      message: l10n.t(
        'This shell script has Windows line ends, so it fails on Linux and macOS. Save it with LF, and add "*.sh text eol=lf" to .gitattributes.',
      ),
    }));
}

function isShellScript({ path, text }: SourceFile): boolean {
  return /\.(ba)?sh$/.test(path) || /^#!.*\b(ba|z)?sh\b/.test(text.slice(0, 80));
}

function interpreterOf({ path, text }: SourceFile): string | undefined {
  const named = /^#! ?\S*\/(?:env +)?([\w.]+)\s*$/m.exec(text.slice(0, text.indexOf('\n')))?.[1];
  return named ?? INTERPRETERS[path.slice(path.lastIndexOf('.') + 1)];
}
