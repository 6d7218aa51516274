import type { Registry } from '../registry/registry';
import type { Skill } from '../skill/skill';
import type { Finding } from './finding';

/** Runs the rules over a registry. It lives as long as the registry and follows its changes. */
export class Checker {
  constructor(readonly registry: Registry) {}

  /** Findings in any of the skill's files, with levels and suppressions applied. */
  checkSkill(skill: Skill): readonly Finding[] {
    return syntaxFindings(skill.markdown?.frontmatter?.faults ?? [], skill);
  }

  /** Findings in `skilldesk.yaml` files. */
  checkConfigs(): readonly Finding[] {
    return [];
  }
}

function syntaxFindings(faults: readonly Pick<Finding, 'message' | 'span'>[], { source }: Skill): Finding[] {
  return faults.map(({ message, span }) => ({
    source,
    span,
    message,
    rule: 'yaml-syntax',
    severity: 'error',
    related: [],
    fixes: () => [],
  }));
}
