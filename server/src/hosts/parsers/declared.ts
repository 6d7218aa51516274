import { nodeAt, writtenText } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import type { Dropped } from '../load-status';
import { missingFences } from './fields';

// For hosts whose parser could not be run: the frontmatter as its author meant it, so that no
// fault is claimed that was not verified.

export function frontmatterFault(skill: Skill): Dropped | undefined {
  const frontmatter = skill.markdown?.frontmatter;
  return frontmatter?.opening.start === 0 && frontmatter.closing ? undefined : missingFences(skill);
}

export function declaredText(skill: Skill, key: string): string {
  if (frontmatterFault(skill)) return '';
  return writtenText(skill.source, nodeAt(skill.markdown?.frontmatter?.root, key))?.trim() ?? '';
}
