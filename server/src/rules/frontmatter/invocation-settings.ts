import * as l10n from '@vscode/l10n';
import { readersOf } from '../../hosts/keys';
import { mentionIn } from '../../skill/fields';
import { skillPlus } from '../example';
import { labelsOf } from '../consequence';
import { valuePlace } from '../places';
import { HOSTS, hostThat } from '../../hosts/profiles';
import type { Rule } from '../rule';

const USER_ONLY = 'disable-model-invocation';

export const invocationSettings: Rule = {
  id: 'invocation-settings',
  severity: 'warning',
  summary: 'The keys that say who may call a skill do not do what they seem to.',
  explanation: `With \`disable-model-invocation: true\` and \`user-invocable: false\`, nobody can call the skill. Codex,
Gemini CLI and OpenCode ignore \`disable-model-invocation\`, which is reported for skills in their folders. \`agent\`
means something only with \`context: fork\`.`,
  examples: [
    { bad: skillPlus(`${USER_ONLY}: true`, 'user-invocable: false'), good: skillPlus(`${USER_ONLY}: true`) },
  ],
  *check({ skill, hosts }) {
    const textOf = (key: string): string | undefined => mentionIn(skill.fields.get(key))?.text;
    const [reader] = textOf('agent') && !skill.fields.has('context') ? readersOf('agent', hosts) : [];
    if (reader) {
      yield {
        ...valuePlace(skill, 'agent'),
        severity: 'info',
        message: l10n.t(
          '{0} uses "agent" only with "context: fork", so it has no effect here. Add that, or remove the key.',
          HOSTS[reader].label,
        ),
      };
    }
    if (textOf(USER_ONLY) !== 'true') return;
    const obeying = readersOf(USER_ONLY, hosts);
    const ignoring = hosts.filter((host) => HOSTS[host].isMeasured && !obeying.includes(host));
    if (obeying.length > 0 && textOf('user-invocable') === 'false') {
      yield {
        ...valuePlace(skill, 'user-invocable'),
        message: l10n.t(
          'The skill is hidden from both the model and the user, so nobody can call it. Remove one of the two keys.',
        ),
      };
    } else if (ignoring.length > 0 && !hostThat('definesInvocationKeys', hosts)) {
      yield {
        ...valuePlace(skill, USER_ONLY),
        severity: obeying.length > 0 ? 'info' : 'warning',
        message: l10n.t(
          'This key is ignored by {0}, where the model can still pick the skill. Say in the description that it runs only on request.',
          labelsOf(ignoring),
        ),
      };
    }
  },
};
