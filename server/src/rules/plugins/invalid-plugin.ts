import type { Rule } from '../rule';
import { marketplaceWith, pluginWith } from './example';
import { manifestProblems } from './manifest-faults';

export const invalidPlugin: Rule = {
  id: 'invalid-plugin',
  severity: 'error',
  summary: 'The manifest of a plugin or a marketplace lacks a key, or has a value that its host refuses.',
  explanation: `One such mistake usually loses the whole plugin: a \`version\` written as a number, a name with a space, a
marketplace without an \`owner\`, or \`"strict": false\` on an entry that adds components to a \`plugin.json\`. Where the
host still loads the plugin, as with an \`author\` written as text, this is a warning. Unknown keys are not reported, as
hosts ignore them. A manifest that does not parse is reported by \`json-syntax\`.`,
  examples: [
    { bad: pluginWith({ version: 1 }), good: pluginWith({ version: '1.0.0' }) },
    {
      bad: { ...pluginWith(), ...marketplaceWith({ strict: false, skills: ['./skills/pack-list'] }) },
      good: { ...pluginWith(), ...marketplaceWith({ skills: ['./skills/pack-list'] }) },
    },
  ],
  checkFile: (file, { registry }) => manifestProblems(file, registry, 'value'),
};
