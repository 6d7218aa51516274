import { escapeXml, renderAvailableSkills } from '../listing';
import { dropped, hidden, loaded } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsOpenClaw } from '../parsers/openclaw';
import type { HostProfile } from '../profile';

/** What it loads was measured. Its listing was not, and is shown without a budget. */
export const openclaw: HostProfile<'openclaw'> = {
  id: 'openclaw',
  kind: 'product',
  label: 'OpenClaw',
  version: '2026.9.6',
  isMeasured: true,
  isLateAddition: true,
  keys: ['metadata', 'user-invocable', 'disable-model-invocation'],
  search: {
    projectFolders: ['skills', '.agents/skills'],
    userFolders: ['.agents/skills', '.openclaw/skills'],
    minDepth: 1,
    maxDepth: 6,
    skipsHiddenIn: ['skills', '.agents/skills', '.openclaw/skills'],
  },
  precedence: 'project',
  listsDescriptions: true,
  load(skill) {
    const parsing = agreedFrontmatter(skill) ?? parseAsOpenClaw(skill);
    if (parsing.status === 'dropped') return parsing;
    const { fields } = parsing;
    const [written, description] = [fields.name, fields.description].map((text) =>
      typeof text === 'string' ? text.trim() : '',
    );
    if (!description) return dropped('no-description');
    const name = written || skill.folderName;
    return /^(true|yes|on|1)$/i.test(String(fields['disable-model-invocation']))
      ? hidden(name, description, 'model-invocation-disabled')
      : loaded(name, description, escapeXml(description));
  },
  render: renderAvailableSkills,
};
