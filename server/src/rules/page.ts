import { codeOf } from '../skill/contents/invisible';
import type { ExampleFiles, Rule, RuleExample } from './rule';

const LANGUAGES: Record<string, string> = { md: 'markdown', json: 'json', yaml: 'yaml' };

/** The Markdown blocks under a rule's title, for its page in the docs and for `explain`. */
export function blocksOfPage({ id, severity, summary, explanation, examples }: Rule): string[] {
  return [
    `${summary} Usual level: **${severity}**.`,
    explanation.replace(/(?<!\n)\n(?!\n|- |\|) */g, ' '),
    ...examples.flatMap((example, at) => [
      examples.length > 1 ? `## Example ${at + 1}` : '## Example',
      ...exampleOf(example),
    ]),
    '## Changing the level',
    'In `skilldesk.yaml`:',
    fenced('yaml', `rules:\n  ${id}: off # or info, warning, error`),
  ];
}

function exampleOf({ committed, bad, good }: RuleExample): string[] {
  const changed = Object.fromEntries(Object.entries(good).filter(([path, text]) => bad[path] !== text));
  return [
    ...(committed ? ['### At the git ref', ...listing(committed)] : []),
    '### Reported',
    ...listing(bad),
    '### Put right',
    ...listing(changed),
  ];
}

function listing(files: ExampleFiles): string[] {
  return Object.entries(files).flatMap(([path, text]) => [
    `\`${path}\``,
    fenced(LANGUAGES[path.replace(/.*\./, '')] ?? 'text', abridged(text)),
  ]);
}

/** Shows what is invisible, and spares the reader the filler by which an example passes a limit. */
function abridged(text: string): string {
  const lines = text
    .replace(/\p{Cf}/gu, (hidden) => `<${codeOf(hidden)}>`)
    .trimEnd()
    .split('\n');
  const repeats = lines.length - 1 - lines.indexOf(lines.at(-1) ?? '');
  const shown = repeats > 20 ? [...lines.slice(0, -repeats), `(${repeats} more such lines)`] : lines;
  return shown
    .join('\n')
    .replace(/(.{4,20}?)\1{5,}/g, (run, part: string) => `${part}(${run.length / part.length} times)`);
}

function fenced(language: string, text: string): string {
  const fence = text.includes('```') ? '````' : '```';
  return `${fence}${language}\n${text}\n${fence}`;
}
