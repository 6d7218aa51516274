import { nodeAt, writtenText } from '../../skill/data/node';
import type { Skill } from '../../skill/skill';
import { dropped, type Dropped } from '../loading';

// For hosts whose parser could not be run: the frontmatter as its author meant it, so that no
// fault is claimed that was not verified.

export function frontmatterFault({ markdown, source }: Skill): Dropped | undefined {
  if (markdown?.frontmatter?.opening.start !== 0)
    return dropped(source.fault ? 'not-utf8' : 'no-frontmatter');
  return markdown.frontmatter.closing ? undefined : dropped('unclosed-frontmatter');
}

export function declaredText(skill: Skill, key: string): string {
  if (frontmatterFault(skill)) return '';
  return writtenText(skill.source, nodeAt(skill.markdown?.frontmatter?.root, key))?.trim() ?? '';
}
