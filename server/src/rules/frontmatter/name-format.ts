import type { FileChange } from '../../base/change';
import { childPath, parentOf } from '../../base/paths';
import * as l10n from '@vscode/l10n';
import { HOST_IDS } from '../../hosts/ids';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import { hostThat } from '../../hosts/profiles';
import { PORTABLE_HOSTS } from '../../project/targets';
import { mentionIn } from '../../skill/fields';
import { setField } from '../../skill/set-field';
import type { Skill } from '../../skill/skill';
import type { Workspace } from '../../base/workspace';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Fix } from '../finding';
import { unsafeFix } from '../fixes';
import { isForOwnAgentOnly, listOf, verdict } from '../consequence';
import { isGarbled } from '../places';
import type { Context, Rule } from '../rule';

const MAX_LENGTH = FRONTMATTER_KEYS.get('name')?.maxLength ?? Infinity;

export const nameFormat: Rule = {
  id: 'name-format',
  severity: 'warning',
  summary: "A name breaks the standard's format.",
  explanation: `The standard wants at most 64 lower-case letters, digits and single inner hyphens. Local agents load most
other names, but validators and uploads refuse them, and Codex drops a longer one. A name in another script is within the
standard and gets info, as some tools take only ASCII; so does one with "claude" or "anthropic", which uploads refuse. Skills for your own agent may use any style.`,
  examples: [{ bad: skillWith(['name: Pack List', DESCRIPTION]), good: skillWith([NAME, DESCRIPTION]) }],
  *check(context) {
    const { skill } = context;
    const [field, frontmatter] = [skill.fields.get('name'), skill.markdown?.frontmatter];
    const name = mentionIn(field);
    if (!name || isForOwnAgentOnly(context)) return;
    if (field && field.source === frontmatter?.source && isGarbled(frontmatter, field.value.span)) return;
    const causes = ['name-not-allowed', 'name-too-long'] as const;
    const harmless = l10n.t('Validators and uploads reject the skill.');
    const hasOtherCharacters = /[^a-z0-9-]/.test(name.text);
    const reserved = reservedWordsFor(context);
    const { length } = [...name.text];
    if (length > MAX_LENGTH) {
      const wrong = l10n.t('The name has {0} characters, and the limit is {1}.', length, MAX_LENGTH);
      yield { ...name, ...verdict(context, causes, { wrong, harmless, remedy: l10n.t('Shorten it.') }) };
    } else if (!isStandardName(name.text)) {
      const wrong = l10n.t(
        'The standard allows only lower-case letters, digits and single inner hyphens in a name.',
      );
      const better = isStandardName(skill.folderName) ? skill.folderName : standardised(name.text);
      yield {
        ...name,
        ...verdict(context, causes, { wrong, harmless, remedy: better && l10n.t('Use "{0}".', better) }),
        fixes: () => (better ? [renameFix(context.registry.workspace, skill, better)] : []),
        isBuiltIntoVsCode: hasOtherCharacters,
      };
    } else if (hasOtherCharacters || reserved.some((word) => name.text.includes(word))) {
      yield {
        ...name,
        ...verdict(context, causes, {
          wrong: hasOtherCharacters
            ? l10n.t('The name is not ASCII.')
            : l10n.t('{0} are reserved words in a name.', listOf(reserved.map((word) => `"${word}"`))),
          harmless: hasOtherCharacters
            ? l10n.t("Local agents load it, but VS Code's checker and Claude uploads reject it.")
            : l10n.t('Local agents load it, but a Claude upload is refused.'),
          remedy: l10n.t('Choose another name.'),
          otherwise: 'info',
        }),
        isBuiltIntoVsCode: hasOtherCharacters,
      };
    }
  },
};

export function isStandardName(name: string): boolean {
  // Unicode classes take milliseconds to compile, and most names need none.
  return /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name) || !/[^\p{L}\p{M}\p{N}-]|\p{Lu}|^-|-$|--/u.test(name);
}

/** A skill in no host's folder could end up in any host, not only in the default targets. */
function reservedWordsFor({ hosts }: Context): readonly string[] {
  const host = hostThat('rejectsWordsInName', hosts === PORTABLE_HOSTS ? HOST_IDS : hosts);
  return host?.quirks?.rejectsWordsInName ?? [];
}

function standardised(name: string): string {
  const words = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-').toLowerCase();
  return words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? '';
}

function renameFix(workspace: Workspace, skill: Skill, name: string): Fix {
  const move = name === skill.folderName ? undefined : renameFolder(workspace, skill, name);
  return unsafeFix(l10n.t('Name it "{0}"', name), setField(skill, 'name', name), ...(move ? [move] : []));
}

/** Undefined when the folder is not the skill's to rename, or the name is taken. `name` must be a standard one. */
export function renameFolder(workspace: Workspace, skill: Skill, name: string): FileChange | undefined {
  if (skill.isLoose || skill.folder === skill.boundary) return undefined;
  const parent = parentOf(skill.folder);
  if (workspace.list(parent).some((entry) => entry.name === name)) return undefined;
  return { kind: 'move', from: skill.folder, to: childPath(parent, name) };
}
