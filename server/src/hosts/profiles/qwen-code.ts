import { escapeXml } from '../listing';
import { dropped, hidden, loaded } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsQwen } from '../parsers/qwen-code';
import type { HostProfile } from '../profile';

const FOLDERS = ['.qwen/skills', '.agents/skills'];

export const qwenCode: HostProfile<'qwen-code'> = {
  id: 'qwen-code',
  kind: 'product',
  label: 'Qwen Code',
  version: '0.24.4',
  isMeasured: true,
  isLateAddition: true,
  keys: ['when_to_use', 'disable-model-invocation', 'paths', 'model'],
  quirks: { removesHiddenSkills: true },
  search: { projectFolders: FOLDERS, userFolders: FOLDERS, minDepth: 1, maxDepth: 1 },
  precedence: 'project',
  listsDescriptions: true,
  load(skill) {
    // It alone refuses a space after a fence, and checks the type of `model`.
    const isUsual = !/^---[ \t]/m.test(skill.source.text) && !skill.fields.has('model');
    const parsing = (isUsual && agreedFrontmatter(skill)) || parseAsQwen(skill);
    if (parsing.status === 'dropped') return parsing;
    const { paths, model, when_to_use: when, ...fields } = parsing.fields;
    const [name = '', description] = [fields.name, fields.description].map(textOf);
    if (!name) return dropped('no-name');
    if (!/^[\p{L}\p{N}_:.-]+$/u.test(name)) return dropped('name-not-allowed');
    if (!description) return dropped('no-description');
    if (typeof (model ?? '') !== 'string') return dropped('wrong-type', 'model');
    if (!Array.isArray(paths ?? [])) return dropped('wrong-type', 'paths');
    if (textOf(fields['disable-model-invocation']) === 'true')
      return hidden(name, description, 'model-invocation-disabled');
    if (Array.isArray(paths) && paths.length > 0) return hidden(name, description, 'path-scoped');
    return loaded(
      name,
      description,
      typeof when === 'string' && when ? `${description} — ${when}` : description,
    );
  },
  render(entries) {
    const skills = entries.flatMap(({ name, listed, isUsers }) => {
      const scope = isUsers ? 'user' : 'project';
      const parts = { name, description: `${listed} (${scope})`, location: scope };
      const elements = Object.entries(parts).map(([tag, text]) => `<${tag}>\n${escapeXml(text)}\n</${tag}>`);
      return ['<skill>', ...elements, '</skill>'];
    });
    return ['<available_skills>', ...skills, '</available_skills>'].join('\n');
  },
};

/** As JavaScript's `String` has it. A map cannot be made text there. */
function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(textOf).join(',');
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
}
