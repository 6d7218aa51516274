import * as l10n from '@vscode/l10n';
import { oneLine } from '../../base/one-line';
import { hostFolderOf } from '../../hosts/folders';
import type { HostId } from '../../hosts/ids';
import { HOSTS } from '../../hosts/profiles';
import { installationOf } from '../../catalog/installations';
import { areCopies } from '../../project/mirrors';
import { areSideBySide, sameNamed } from '../../project/same-name';
import { hasShares } from '../../project/shares';
import type { Skill } from '../../skill/skill';
import { relativePath } from '../../base/paths';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { labelsOf, sentences } from '../consequence';
import { valuePlace } from '../places';
import type { Context, Rule } from '../rule';

type Precedence = 'wins' | 'loses' | 'either' | 'both';

const OTHER = 'description: Lists the parcels in a shipment. Use when the user asks for a delivery note.';
const first = skillWith([NAME, DESCRIPTION], '', '.agents/skills/pack-list');

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'warning',
  summary: 'Two skills that one host sees together have the same name.',
  explanation: `Most hosts keep one of the two and drop the other without a word; the message says which wins. Codex lists
both, and then cannot tell which one a mention means. Skills count as seen together when they lie in one project's host
folders, or in one plain folder. An identical copy is reported only beside its original: in the same folder, or
under the same host folder. Mirrors for several hosts, and links to one folder, are not. Nor are versions that
have \`shares\` in \`skilldesk.yaml\`, unless they lie in a host's folder.`,
  examples: [
    {
      bad: { ...first, ...skillWith([NAME, OTHER], '', '.gemini/skills/pack-list') },
      good: { ...first, ...skillWith(['name: delivery-note', OTHER], '', '.gemini/skills/delivery-note') },
    },
  ],
  *checkAmongOthers(context) {
    const { skill, registry } = context;
    const rivals = sameNamed(registry, skill, (other) => competes(context, other));
    const [rival] = rivals;
    if (!rival) return;
    yield {
      ...valuePlace(skill, 'name'),
      message: sentences(
        l10n.t('{0} is also named "{1}".', relativePath(skill.boundary, rival.file), skill.name),
        ...outcomes(context, rivals),
        l10n.t('Rename or remove one of them.'),
      ),
      causes: [`name\n${[skill, ...rivals].map(({ file }) => file).sort()[0]}`],
      related: rivals.map((other) => ({ ...valuePlace(other, 'name'), message: l10n.t('The other skill') })),
    };
  },
};

function competes({ skill, registry, hosts }: Context, other: Skill): boolean {
  if (hasShares(registry, skill) && skill.version?.text !== other.version?.text) return false;
  const installation = installationOf(registry, skill);
  const isUsers = registry.rootOf(other)?.scope === 'user';
  return (
    (installation === installationOf(registry, other) || (isUsers && installation.isProject)) &&
    registry.targetsOf(other).some((host) => hosts.includes(host)) &&
    (areSideBySide(skill, other) ||
      (oneLine(other.source.text) !== oneLine(skill.source.text) && !areCopies(registry, skill, other)))
  );
}

function outcomes(context: Context, rivals: readonly Skill[]): string[] {
  const shared = context.hosts.filter((host) =>
    rivals.some((rival) => context.registry.targetsOf(rival).includes(host)),
  );
  const say = (outcome: Precedence, sentence: (who: string) => string): string => {
    const hosts = shared.filter((host) => outcomeIn(context, host) === outcome);
    return hosts.length > 0 ? sentence(labelsOf(hosts)) : '';
  };
  return [
    say('loses', (who) => l10n.t('In {0}, the other one wins and this one is ignored.', who)),
    say('wins', (who) => l10n.t('In {0}, this one wins and the other is ignored.', who)),
    say('either', (who) => l10n.t('In {0}, only one is kept, and it may be either.', who)),
    say('both', (who) => l10n.t('In {0}, both stay, so the name is ambiguous.', who)),
  ];
}

/** Undefined where the host tells the two apart, or its behaviour is not known. */
function outcomeIn({ skill, registry }: Context, host: HostId): Precedence | undefined {
  const { kind, precedence } = HOSTS[host];
  if (precedence === 'both') return kind === 'standard' ? undefined : 'both';
  const installation = installationOf(registry, skill);
  const clash = installation
    .catalog(host)
    .shadowed.find((lost) => lost.skill === skill || lost.winner === skill);
  if (!clash) return undefined;
  // Within one folder no host has an order that can be relied on.
  const isOrdered =
    precedence !== 'either' &&
    hostFolderOf(clash.skill.folder)?.path !== hostFolderOf(clash.winner.folder)?.path;
  return !isOrdered ? 'either' : clash.winner === skill ? 'wins' : 'loses';
}
