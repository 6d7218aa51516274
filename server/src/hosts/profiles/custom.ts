import * as l10n from '@vscode/l10n';
import { oneLine } from '../../base/one-line';
import type { Skill } from '../../skill/skill';
import { OWN_AGENT_KEYS } from '../keys/own-agent';
import { renderBullets } from '../listing';
import { dropped, hidden, loaded } from '../load-status';
import type { HostProfile } from '../profile';

/** A team's own agent, whose model also sees usage, examples and contracts. */
export const custom: HostProfile<'custom'> = {
  id: 'custom',
  kind: 'own-agent',
  get label() {
    return l10n.t('Custom agent');
  },
  version: '1',
  isMeasured: false,
  keys: OWN_AGENT_KEYS,
  precedence: 'both',
  listsDescriptions: true,
  load(skill) {
    const { name, description, usage, enabled, source } = skill;
    if (!description && usage.length === 0) return dropped(source.fault ? 'not-utf8' : 'no-description');
    return enabled ? loaded(name, description, cardOf(skill)) : hidden(name, description, 'disabled');
  },
  render(entries, withoutQuery) {
    return renderBullets(
      entries.map((entry) =>
        entry.skill.examples.length > 0 ? { ...entry, listed: cardOf(entry.skill, withoutQuery) } : entry,
      ),
    );
  },
};

function cardOf(skill: Skill, withoutQuery?: string): string {
  const examples = skill.examples.filter(({ query }) => query.trim() !== withoutQuery?.trim());
  const queries = (use: boolean): string[] =>
    examples.filter((example) => example.use === use).map(({ query }) => query);
  const schema = (value: unknown): string[] => (value ? [JSON.stringify(value)] : []);
  const details = Object.entries({
    'Use when': skill.usage,
    'Do not use when': skill.disallowed,
    Fits: queries(true),
    'Does not fit': queries(false),
    Parameters: schema(skill.parameters),
    Result: schema(skill.outputSchema),
  }).flatMap(([heading, texts]) => texts.map((text) => `  ${heading}: ${oneLine(text)}`));
  return [oneLine(skill.description), ...details].join('\n');
}
