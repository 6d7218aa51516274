import { escapeXml } from '../listing';
import { hidden, loaded } from '../load-status';
import type { HostProfile } from '../profile';
import { declaredText } from '../parsers/fields';

const MAX_DESCRIPTION = 1024;

/** Copilot in VS Code with default settings, under which the listing has no budget. */
export const copilot: HostProfile<'copilot'> = {
  id: 'copilot',
  kind: 'product',
  label: 'VS Code Copilot',
  version: '1.139.1',
  isMeasured: false,
  isDefaultTarget: true,
  keys: [
    'license',
    'compatibility',
    'metadata',
    'disable-model-invocation',
    'user-invocable',
    'argument-hint',
    'context',
  ],
  quirks: { rejectsArgumentHintOfWrongType: true, deletesTagsInDescription: true },
  search: {
    projectFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
    userFolders: ['.agents/skills', '.copilot/skills', '.claude/skills'],
    minDepth: 1,
    maxDepth: 1,
  },
  precedence: 'project',
  descriptionLimit: { max: MAX_DESCRIPTION, unit: 'utf16-units', beyond: 'cut' },
  listsDescriptions: true,
  load(skill) {
    const name = skill.folderName;
    const description = declaredText(skill, 'description');
    if (!description) return hidden(name, description, 'no-description');
    if (declaredText(skill, 'disable-model-invocation') === 'true')
      return hidden(name, description, 'model-invocation-disabled');
    const text = withoutTags(description);
    return loaded(name, description, text.slice(0, MAX_DESCRIPTION), text.slice(MAX_DESCRIPTION));
  },
  render(entries) {
    const skills = entries.flatMap(({ name, listed, location }) => [
      '<skill>',
      `<name>${escapeXml(name)}</name>`,
      `<description>${escapeXml(listed)}</description>`,
      `<file>${escapeXml(location)}</file>`,
      '</skill>',
    ]);
    return ['<skills>', ...skills, '</skills>'].join('\n');
  },
};

function withoutTags(text: string): string {
  // Past the last `>` nothing can match, and searching there would take quadratic time.
  const end = text.lastIndexOf('>') + 1;
  return text.slice(0, end).replace(/<[^>]+>/g, '') + text.slice(end);
}
