import { nameOf } from '../../base/paths';

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"]?(\w+)['"]?(.*\n)[^]*?^\t*\1$/gm;
const QUOTED = /\\([^])|'([^']*)'|"((?:[^"\\]|\\[^])*)"/g;
const TOKEN = new RegExp(`(?:[^\\s;&|()'"\\\\]|${QUOTED.source})+|[\\n;&|()]`, 'g');
const SEPARATOR = /^[\n;&|()]$/;
const SHELL = /^(ba|z)?sh$/;
// What may come before a script in a command that runs it: an interpreter, a launcher or an option.
const LEADING_WORD =
  /^(python[\d.]*|node|(ba|z)?sh|ruby|perl|deno|bun|tsx|pwsh|uv|npx|env|exec|run|time(out)?|if|else|do|then|\d+[sm]?|-.*)$/;
const SYNTAX_CHECK = /^(--check|-c|-n)$/;

/** The programs and scripts that a shell command starts. `cat main.py` starts only `cat`. */
export function programsIn(command: string): string[] {
  const commands: string[][] = [[]];
  for (const token of command.replace(HERE_DOCUMENT, '$2').replaceAll('\\\n', ' ').match(TOKEN) ?? []) {
    if (SEPARATOR.test(token)) commands.push([]);
    else commands.at(-1)?.push(token);
  }
  return commands.flatMap((tokens) => [...startedBy(tokens.map(unquoted)), ...tokens.flatMap(substitutedIn)]);
}

function startedBy(words: readonly string[]): string[] {
  const position = words.findIndex((word) => !/^\w+=/.test(word) && !LEADING_WORD.test(nameOf(word)));
  const [leading, program] = [words.slice(0, position), words[position]];
  const inline = words.findIndex(
    (word, at) => /^-l?c$/.test(word) && SHELL.test(nameOf(words[at - 1] ?? '')),
  );
  if (inline > 0 && (position < 0 || inline < position)) return programsIn(words[inline + 1] ?? '');
  return program === undefined || leading.some((word) => SYNTAX_CHECK.test(word)) ? [] : [program];
}

function substitutedIn(token: string): string[] {
  const inner = /^[^']*?"[^"]*?\$\(([^]*)\)/.exec(token)?.[1];
  return inner ? programsIn(inner) : [];
}

function unquoted(token: string): string {
  return token.replace(
    QUOTED,
    (_, escaped?: string, single?: string, double: string = '') =>
      escaped ?? single ?? double.replace(/\\(["\\$`])/g, '$1'),
  );
}
