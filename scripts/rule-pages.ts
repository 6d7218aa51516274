import { RULE_GROUPS, RULES } from '../server/src/rules/all';
import { codeOf } from '../server/src/skill/contents/invisible';
import type { RuleExample, ExampleFiles, Rule } from '../server/src/rules/rule';

const NOTICE = '<!-- Written by `npm run docs` from server/src/rules. Edit the rule, not this page. -->';
const LANGUAGES: Record<string, string> = { md: 'markdown', json: 'json', yaml: 'yaml' };

/** The contents of docs/rules, by file name. */
export function rulePages(): Record<string, string> {
  return {
    'README.md': table(),
    ...Object.fromEntries(RULES.map((rule) => [`${rule.id}.md`, pageOf(rule)])),
  };
}

function table(): string {
  const groups = Object.entries(RULE_GROUPS).flatMap(([heading, rules]) => [
    `## ${heading}`,
    [
      '| Rule | Usual level | Reports |',
      '|---|---|---|',
      ...rules.map(({ id, severity, summary }) => `| [${id}](${id}.md) | ${severity} | ${summary} |`),
    ].join('\n'),
  ]);
  return page('Rules', "A finding's level follows from the harm in the skill's target hosts.", ...groups);
}

function pageOf({ id, severity, summary, explanation, examples }: Rule): string {
  return page(
    id,
    `${summary} Usual level: **${severity}**.`,
    explanation.replace(/(?<!\n)\n(?!\n)/g, ' '),
    ...examples.flatMap((example, at) => [
      examples.length > 1 ? `## Example ${at + 1}` : '## Example',
      ...exampleOf(example),
    ]),
    '## Changing the level',
    'In `skilldesk.yaml`:',
    fenced('yaml', `rules:\n  ${id}: off # or info, warning, error`),
    '[All rules](README.md)',
  );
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

function page(title: string, ...blocks: string[]): string {
  return `${[NOTICE, `# ${title}`, ...blocks].join('\n\n')}\n`;
}
