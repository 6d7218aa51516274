import type { FileChange } from '../base/change';
import { lineEndOf, insertion } from '../base/source';
import { setScalar } from '../formats/edit';
import { entryOf } from '../formats/node';
import { spellString } from '../formats/spell';
import type { Skill } from './skill';

/** Sets a top-level text field wherever the skill keeps it, adding the key or the frontmatter if need be. */
export function setField(skill: Skill, key: string, text: string): FileChange {
  const { manifest, source } = skill;
  const frontmatter = skill.markdown?.frontmatter;
  const manifestKey = key === 'name' && entryOf(manifest?.root, 'id') ? 'id' : key;
  if (manifest && (entryOf(manifest.root, manifestKey) || !frontmatter))
    return { kind: 'edit', source: manifest.source, edits: setScalar(manifest, [manifestKey], text) };
  if (frontmatter) return { kind: 'edit', source, edits: setScalar(frontmatter, [key], text) };
  const lines = ['---', `${key}: ${spellString(text)}`, '---', '', ''];
  return { kind: 'edit', source, edits: [insertion(0, lines.join(lineEndOf(source)))] };
}

/** Like `setField`, but where both the manifest and the frontmatter hold the key, it keeps them in step. */
export function setFieldEverywhere(skill: Skill, key: string, text: string): FileChange[] {
  const isInBoth =
    entryOf(skill.markdown?.frontmatter?.root, key) && skill.fields.get(key)?.source !== skill.source;
  const views = isInBoth ? [skill, { ...skill, manifest: undefined }] : [skill];
  return views.map((view) => setField(view, key, text));
}
