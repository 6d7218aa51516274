import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import { hostsWhere } from '../hosts/profiles';
import type { Skill } from '../skill/skill';

/** For a skill in no host's folder, which could be installed anywhere. */
export const PORTABLE_HOSTS: readonly HostId[] = hostsWhere(({ isDefaultTarget }) => isDefaultTarget);
export const CUSTOM_HOST: readonly HostId[] = hostsWhere(({ kind }) => kind === 'own-agent');

/** Undefined when the skill lies in no host's folder. */
export function hostsReading(folders: readonly string[]): readonly HostId[] | undefined {
  const hosts = folders.flatMap((folder) => hostFolderOf(folder)?.hosts ?? []);
  return hosts.length > 0 ? [...new Set(hosts)] : undefined;
}

export function isBuiltForOwnAgent(skill: Skill): boolean {
  return (
    skill.manifest !== undefined ||
    skill.workflow !== undefined ||
    skill.fields.has('usage') ||
    skill.contracts.some((contract) => contract.place !== 'body')
  );
}

export function hasSnakeCaseName(skill: Skill): boolean {
  return /^[a-z0-9]+(_[a-z0-9]+)+$/.test(skill.name);
}
