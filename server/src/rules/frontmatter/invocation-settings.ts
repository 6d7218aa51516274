import * as l10n from '@vscode/l10n';
import { loadStatusOf } from '../../catalog/placement';
import type { HostId } from '../../hosts/ids';
import { readersOf } from '../../hosts/keys';
import { mentionIn } from '../../skill/fields';
import { OPENAI_SETTINGS } from '../../skill/read';
import { skillPlus } from '../example';
import { labelsOf, sentences } from '../consequence';
import { unsafeFix } from '../fixes';
import { valuePlace } from '../places';
import { HOSTS, hostThat } from '../../hosts/profiles';
import type { Rule } from '../rule';

const USER_ONLY = 'disable-model-invocation';
const POLICY = 'policy:\n  allow_implicit_invocation: false\n';

export const invocationSettings: Rule = {
  id: 'invocation-settings',
  severity: 'warning',
  summary: 'The keys that say who may call a skill do not do what they seem to.',
  explanation: `With \`disable-model-invocation: true\` and \`user-invocable: false\`, nobody can call the skill. Codex,
Gemini CLI and OpenCode ignore \`disable-model-invocation\`, which is reported for skills in their folders, unless
\`agents/openai.yaml\` hides the skill from Codex. \`agent\`
means something only with \`context: fork\`.`,
  examples: [
    { bad: skillPlus(`${USER_ONLY}: true`, 'user-invocable: false'), good: skillPlus(`${USER_ONLY}: true`) },
  ],
  *check(context) {
    const { skill, hosts } = context;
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
    const isHiddenBy = (host: HostId): boolean =>
      loadStatusOf(context.registry, skill, host).status === 'hidden';
    const ignoring = hosts.filter(
      (host) => HOSTS[host].isMeasured && !obeying.includes(host) && !isHiddenBy(host),
    );
    if (obeying.length > 0 && textOf('user-invocable') === 'false') {
      yield {
        ...valuePlace(skill, 'user-invocable'),
        message: l10n.t(
          'The skill is hidden from both the model and the user, so nobody can call it. Remove one of the two keys.',
        ),
      };
    } else if (ignoring.length > 0 && !hostThat('definesInvocationKeys', hosts)) {
      const settingsReader = hostThat('readsOpenaiSettings', ignoring);
      const path = `${skill.folder}/${OPENAI_SETTINGS}`;
      yield {
        ...valuePlace(skill, USER_ONLY),
        severity: obeying.length > 0 ? 'info' : 'warning',
        message: sentences(
          l10n.t('This key is ignored by {0}, where the model can still pick the skill.', labelsOf(ignoring)),
          settingsReader &&
            l10n.t(
              'For {0}, set "policy.allow_implicit_invocation: false" in agents/openai.yaml.',
              settingsReader.label,
            ),
          (!settingsReader || ignoring.length > 1) &&
            l10n.t('Say in the description that it runs only on request.'),
        ),
        fixes: () =>
          settingsReader && !skill.isLoose && !context.registry.workspace.kindOf(path)
            ? [unsafeFix(l10n.t('Create {0}', OPENAI_SETTINGS), { kind: 'create', path, text: POLICY })]
            : [],
      };
    }
  },
};
