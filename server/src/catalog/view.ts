import * as l10n from '@vscode/l10n';
import { oneLine } from '../base/one-line';
import type { HostId } from '../hosts/ids';
import type { Budget, CatalogEntry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import { describeAbsence, describeFallback } from '../hosts/sentences';
import { shortNameOf } from '../hosts/load-status';
import { shipmentOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import type { Shipment } from '../skill/plugins/plugin';
import type { Skill } from '../skill/skill';
import { lineAround } from '../base/source';
import { describeShadowing, renderListing, type Catalog } from './catalog';
import { isUsersOwn } from './placement';

/** A catalog as plain data with its sentences, for the panel and the command line alike. */
export interface CatalogView {
  readonly host: HostId;
  /** What to keep in mind about this host's listing. */
  readonly notes: readonly string[];
  readonly budget?: Budget;
  readonly skills: readonly ListedSkill[];
  readonly dropped: readonly DroppedSkill[];
  readonly listing: string;
}

interface Origin {
  readonly kind: Shipment['kind'];
  /** The name of the plugin that ships it. */
  readonly plugin?: string;
}

/** How much of a skill's entry reaches the model. */
export type Delivery = 'left-out' | 'name-only' | 'cut' | 'whole';

export interface ListedSkill extends Origin {
  readonly delivery: Delivery;
  readonly name: string;
  /** The name that the model sees, such as `garden:hedge`. */
  readonly listedAs: string;
  readonly file: string;
  readonly description: string;
  readonly listed: string;
  /** The end of the description that the model does not receive. */
  readonly cut: string;
  readonly notes: readonly string[];
}

export interface DroppedSkill extends Origin {
  readonly name: string;
  readonly file: string;
  readonly cause: string;
  readonly reason: string;
}

/** Skills that are not `isShown` still compete, and still stand in `listing`. */
export function viewOf(
  registry: Registry,
  catalog: Catalog,
  isShown: (skill: Skill) => boolean = () => true,
): CatalogView {
  const { host, budget, entries } = catalog;
  const skills: ListedSkill[] = [];
  const dropped: DroppedSkill[] = [];
  const originOf = (skill: Skill): Origin => {
    const shipment = shipmentOf(registry, skill, host);
    return { kind: shipment?.kind ?? 'skill', plugin: shipment?.plugin.name };
  };
  const drop = (skill: Skill, cause: string, reason: string): void => {
    if (isShown(skill))
      dropped.push({ name: skill.name, file: skill.file, cause, reason, ...originOf(skill) });
  };
  for (const entry of [...entries, ...catalog.overflow.filter(({ loss }) => loss === 'entry')]) {
    if (isShown(entry.skill)) skills.push({ ...listedSkill(host, entry), ...originOf(entry.skill) });
  }
  for (const { skill, loading } of catalog.absent) {
    const folders = loading.cause === 'other-folder' ? foldersRead(registry, skill, host) : [];
    const reason = [describeAbsence(host, loading), ...folders].join(' ');
    if (loading.status !== 'hidden' || HOSTS[host].quirks?.removesHiddenSkills)
      drop(skill, loading.cause, reason);
    else if (isShown(skill)) {
      const { name: listedAs, description } = loading;
      skills.push({
        name: shortNameOf(loading),
        listedAs,
        ...originOf(skill),
        file: skill.file,
        description,
        listed: '',
        cut: description,
        delivery: 'left-out',
        notes: [reason],
      });
    }
  }
  for (const lost of catalog.shadowed) drop(lost.skill, 'shadowed', describeShadowing(host, lost));
  const notes = hostNotes(host);
  const { listingCount = 1 } = catalog;
  if (listingCount > 1 && budget)
    notes.push(
      l10n.t(
        'Each plugin is installed on its own, so there are {0} listings. The budget shown is for the fullest one.',
        listingCount,
      ),
    );
  return { host, notes, budget, skills, dropped, listing: renderListing(host, entries) };
}

/** A sentence on where the skill would have to lie. */
function foldersRead(registry: Registry, skill: Skill, host: HostId): string[] {
  const { projectFolders = [], userFolders = [] } = HOSTS[host].search ?? {};
  const folders = isUsersOwn(registry, skill) ? userFolders.map((name) => `~/${name}`) : projectFolders;
  return folders.length > 0 ? [l10n.t('It reads {0}.', folders.join(', '))] : [];
}

function listedSkill(host: HostId, entry: CatalogEntry): Omit<ListedSkill, keyof Origin> {
  const { name: listedAs, skill, description, listed, remainder, fallback } = entry;
  const unread = fallback ? '' : unreadTail(entry);
  const notes = [
    fallback && describeFallback(host, fallback),
    unread &&
      l10n.t(
        '{0} stops reading the description at "{1}".',
        HOSTS[host].label,
        unread.trim().split(' ', 1).join(''),
      ),
    describeLoss(host, entry),
  ];
  const cut = (listed ? remainder : description) + unread;
  return {
    name: shortNameOf(entry),
    listedAs,
    file: skill.file,
    description,
    listed,
    cut,
    delivery: entry.loss === 'entry' ? 'left-out' : !listed ? 'name-only' : cut ? 'cut' : 'whole',
    notes: notes.flatMap((note) => note || []),
  };
}

/** What the author wrote after the point at which the host's parser stopped, such as a ` #`. */
function unreadTail({ skill, description }: CatalogEntry): string {
  const field = skill.fields.get('description');
  if (field?.source !== skill.source || field.value.kind !== 'scalar') return '';
  const { span, style } = field.value;
  const comment =
    style === 'plain' ? skill.source.text.slice(span.end, lineAround(skill.source, span.end).end) : '';
  const [written, read] = [oneLine(skill.description + comment), oneLine(description)];
  return written.startsWith(read) ? written.slice(read.length) : '';
}

function describeLoss(host: HostId, { loss, remainder }: CatalogEntry): string | undefined {
  const { label, descriptionLimit } = HOSTS[host];
  if (loss === 'entry') return l10n.t('Over budget: {0} leaves this skill out of the listing.', label);
  if (loss === 'description') return l10n.t('Over budget: {0} lists only the name.', label);
  if (remainder) return l10n.t('{0} cuts the text at {1} characters.', label, descriptionLimit?.max ?? 0);
  return undefined;
}

function hostNotes(host: HostId): string[] {
  const { label, version, isMeasured, listsDescriptions } = HOSTS[host];
  if (host === 'custom')
    return [l10n.t('An agent of your own is assumed to show usage, examples and contracts too.')];
  const source = isMeasured
    ? l10n.t('Checked against {0} {1}.', label, version)
    : l10n.t(
        'Based on what is published about {0} ({1}), and not checked against the program itself.',
        label,
        version,
      );
  const namesOnly = l10n.t(
    '{0} shows its model only the names and paths of skills, so the name decides the routing.',
    label,
  );
  return listsDescriptions ? [source] : [source, namesOnly];
}
