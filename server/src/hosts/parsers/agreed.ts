import { entriesOf, valueOf } from '../../skill/data/node';
import type { Skill } from '../../skill/skill';
import { parsed, type Parsed } from './fields';

/** Frontmatter that every host's parser reads alike, so that none of them needs to run. */
export function agreedFrontmatter(skill: Skill): Parsed | undefined {
  const frontmatter = skill.markdown?.frontmatter;
  if (!frontmatter?.root || entriesOf(frontmatter.root).length === 0) return undefined;
  return parsed(valueOf(frontmatter.root));
}
