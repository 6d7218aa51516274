import * as l10n from '@vscode/l10n';
import { closestTo } from '../../formats/closest';
import { readersOf } from '../../hosts/keys';
import { hostThat } from '../../hosts/profiles';
import { toolRulesIn, type ToolRule } from '../../skill/contents/tool-rules';
import { sentences } from '../consequence';
import { skillPlus } from '../example';
import { replaceFix } from '../fixes';
import type { Rule } from '../rule';

const KEYS = ['allowed-tools', 'disallowed-tools'];
const SHELL = 'Bash';
const MIN_WORDS_OF_PROSE = 2;

interface Mistake {
  readonly wrong: string;
  readonly meant: string;
}

export const toolRule: Rule = {
  id: 'tool-rule',
  severity: 'warning',
  summary: 'An entry of `allowed-tools` or `disallowed-tools` matches nothing.',
  explanation: `Claude Code says nothing about an entry that it cannot match: the user is asked for permission as if it were
not there. Reported are a misspelt tool, a command without \`Bash(…)\`, colons or commas where a command has spaces, an
open bracket, \`WebFetch\` without \`domain:\`, and an MCP tool without its double underscores. Any other unknown name is
left alone, since the set of tools varies. A value written as prose gets one finding.`,
  examples: [
    { bad: skillPlus('allowed-tools: Bash(git:log:*)'), good: skillPlus('allowed-tools: Bash(git log:*)') },
  ],
  *check({ skill, hosts }) {
    for (const key of KEYS) {
      const host = skill.fields.has(key) && hostThat('tools', readersOf(key, hosts));
      if (!host || skill.markdown?.frontmatter?.faults.length) continue;
      const tools = host.quirks?.tools ?? [];
      const rules = toolRulesIn(skill.fields.get(key));
      const prose = proseIn(rules, tools);
      const [first, last] = [prose[0], prose.at(-1)];
      if (first && last)
        yield {
          source: first.source,
          span: { start: first.span.start, end: Math.max(first.span.end, last.span.end) },
          message: l10n.t(
            'These words are not the names of tools, so in {0} they match nothing. Name each tool, such as Read or Bash(git log:*).',
            host.label,
          ),
        };
      for (const rule of rules.filter((each) => !prose.includes(each))) {
        const mistake = mistakeIn(rule, tools);
        if (!mistake) continue;
        const { source, span } = rule;
        yield {
          source,
          span,
          message: sentences(
            mistake.wrong,
            l10n.t('In {0}, this entry matches nothing. Write {1}.', host.label, mistake.meant),
          ),
          causes: [`${source.path}\n${key}`],
          fixes: () => [replaceFix(rule, mistake.meant)],
        };
      }
    }
  },
};

/** As in "local file reads", where correcting the one word that resembles a tool would not help. */
function proseIn(rules: readonly ToolRule[], tools: readonly string[]): ToolRule[] {
  const words = rules.filter(({ text }) => /^[a-z]+$/.test(text) && !tools.includes(text));
  const plain = words.filter((word) => !mistakeIn(word, tools));
  return plain.length >= MIN_WORDS_OF_PROSE && plain.length < words.length ? words : [];
}

function mistakeIn({ text, tool, pattern }: ToolRule, tools: readonly string[]): Mistake | undefined {
  if (pattern !== undefined && !text.endsWith(')'))
    return { wrong: l10n.t('The bracket is not closed.'), meant: `${text})` };
  if (!tools.includes(tool)) return wrongName(tool, text, tools);
  if (pattern === undefined) return undefined;
  if (tool === 'WebFetch' && !pattern.startsWith('domain:') && pattern !== '*') {
    const domain = pattern.replace(/^\w+:\/\/|\/.*/g, '');
    return { wrong: l10n.t('{0} takes a domain after "domain:".', tool), meant: `${tool}(domain:${domain})` };
  }
  if (tool !== SHELL) return undefined;
  if (/:\*\s*[,|]/.test(pattern)) {
    const meant = pattern.split(/\s*[,|]\s*/).map((command) => `${tool}(${command})`);
    return { wrong: l10n.t('An entry holds one command.'), meant: meant.join(' ') };
  }
  // Only the first word counts: `npm run test:unit` has a colon of its own.
  const words = /^[\w.-]+(?::[\w-]+\*?)+/.exec(pattern)?.[0];
  if (!words) return undefined;
  return {
    wrong: l10n.t('The words of a command are separated by spaces, not colons.'),
    meant: `${tool}(${words.replaceAll(':', ' ')}${pattern.slice(words.length)})`,
  };
}

function wrongName(tool: string, text: string, tools: readonly string[]): Mistake | undefined {
  const wrong = l10n.t('No tool is named "{0}".', tool);
  const [, server, name] = /^mcp[:.]([\w-]+)[:./]([\w*-]+)$/.exec(tool) ?? [];
  if (server) return { wrong, meant: `mcp__${server}__${name}` };
  const [, prefix = '', command] = /^(\w+):(.+)$/.exec(text) ?? [];
  if (prefix === SHELL) return { wrong, meant: command === '*' ? SHELL : `${SHELL}(${command})` };
  if (command === '*' && /^[a-z]+\d?$/.test(prefix)) return { wrong, meant: `${SHELL}(${text})` };
  const meant = closestTo(tool, tools);
  // A name in snake case is another host's tool.
  return meant && !tool.includes('_') ? { wrong, meant: meant + text.slice(tool.length) } : undefined;
}
