import * as l10n from '@vscode/l10n';
import { loadAs } from '../../hosts/load';
import { describeAbsence, describeFallback } from '../../hosts/sentences';
import { skillPlus } from '../example';
import { labelsOf, loadProblemsOf, programsAmong, sentences } from '../consequence';
import { firstLineOf, valuePlace } from '../places';
import type { Context, Problem, Rule } from '../rule';

const KEYS = ['name', 'description'] as const;

/** Reports a host's failure to read a skill when none of `specificRules` explains it. */
export function hostMisreads(specificRules: readonly Rule[]): Rule {
  const isExplained = (context: Context): boolean =>
    specificRules.some((rule) =>
      [...(rule.check?.(context) ?? [])].some(({ severity = rule.severity }) => severity === 'error'),
    );
  return {
    id: 'host-misreads',
    severity: 'error',
    summary: 'A target host drops or misreads the skill, for a reason that no other rule names.',
    explanation: `Skilldesk reads each skill as every target host does. This rule reports what is left when a host drops the
skill, or arrives at another description, although the YAML looks sound. Simplify the frontmatter: plain keys, quoted
values, and no tags, anchors or control characters. \`skilldesk catalog --host\` shows what the host reads.`,
    examples: [{ bad: skillPlus('owner: !team travel'), good: skillPlus('owner: travel') }],
    check(context) {
      const problem = dropped(context) ?? misread(context);
      return problem && !isExplained(context) ? [problem] : [];
    },
  };
}

function dropped(context: Context): Problem | undefined {
  const { skill, hosts } = context;
  const harms = programsAmong(hosts).flatMap((host) => {
    const loading = loadAs(skill, host);
    if (loading.status === 'dropped') return describeAbsence(host, loading);
    return loading.status === 'loaded' && loading.fallback ? describeFallback(host, loading.fallback) : [];
  });
  if (harms.length === 0) return undefined;
  const causes = loadProblemsOf(context).map(({ cause }) => cause);
  const key = KEYS.find((name) => causes.includes(`${name}-not-text`));
  const remedy = causes.includes('too-large')
    ? l10n.t('Move the bulk into other files.')
    : l10n.t('Simplify the frontmatter, and put its values in quotes.');
  return {
    ...(key ? valuePlace(skill, key) : firstLineOf(skill.source)),
    message: sentences(...harms, remedy),
  };
}

/** Hosts differ in how they fold lines and drop invisible characters, which changes no word. */
function visible(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '');
}

function misread({ skill, hosts }: Context): Problem | undefined {
  if (skill.manifest) return undefined;
  const readings = hosts.flatMap((host) => {
    const loading = loadAs(skill, host);
    const text = loading.status === 'loaded' ? loading.description : skill.description;
    return text === skill.description || visible(text) === visible(skill.description) ? [] : [{ host, text }];
  });
  if (!readings[0] || skill.markdown?.frontmatter?.faults.length) return undefined;
  return {
    ...valuePlace(skill, 'description'),
    message: l10n.t(
      'In {0}, the description is read differently: "{1}". Write it on one line, in quotes.',
      labelsOf(readings.map(({ host }) => host)),
      readings[0].text.slice(0, 80),
    ),
  };
}
