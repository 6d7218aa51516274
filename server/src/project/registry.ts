import { isDeepStrictEqual } from 'node:util';
import * as l10n from '@vscode/l10n';
import type { HostId } from '../hosts/ids';
import { Links } from './links';
import { derivedFrom, type FileRevision, type RegistryInput, type Revision } from './derived';
import type { Skill } from '../skill/skill';
import { UserError } from '../base/faults';
import { byFile } from '../base/order';
import { childPath, isInAny, isInside, joinPath, nameOf, parentOf, selfAndParents } from '../base/paths';
import type { Workspace } from '../base/workspace';
import { CONFIG_FILE, DEFAULT_CONFIG, type Config } from './config';
import { Discovery, type FoundSkill, type ScannedFolder } from './discovery';
import { likeliestMeant } from './likeliest-meant';
import { declaredPluginsOf, hostsInstalling, isPluginFile, skillsCalled } from './plugins';
import { isSkillsFolder } from './gaps';
import type { Root } from './roots';
import { keepsSamples, sampleFolders } from './samples';
import { SCOPE_FILES } from './scope';
import { Snapshot } from './snapshot';
import { CUSTOM_HOST, hasSnakeCaseName, hostsReading, isBuiltForOwnAgent, PORTABLE_HOSTS } from './targets';

const MAX_SKILLS = 50_000;
const MAX_TEXTS_KEPT = 200;

export interface RegistryOptions {
  /** Overrides every skill's target hosts. */
  readonly hosts?: readonly HostId[];
}

/** Every skill under some roots, kept current as files change. */
export class Registry {
  /** A new object for each change. Only `derived.ts` reads these. */
  readonly revisions: Record<RegistryInput, Revision> = {
    layout: { registry: this },
    skills: { registry: this },
    texts: { registry: this },
  };
  /** The same for single files, each dropped when its file changes. */
  readonly fileRevisions = new Map<string, FileRevision>();

  /** Only folders that hold a skill, a gap, a configuration file or a plugin's manifest. */
  private readonly scanned = new Map<string, ScannedFolder>();
  private readonly links: Links;
  private preferredPaths: readonly string[] = [];
  /** The subtrees that were read again while a scan paused. */
  private refreshedInScan: Set<string> | undefined;
  private current: Snapshot | undefined;
  private currentSamples: ReadonlySet<string> | undefined;

  constructor(
    readonly workspace: Workspace,
    public roots: readonly Root[],
    readonly options: RegistryOptions = {},
  ) {
    this.links = new Links(workspace);
  }

  static load(workspace: Workspace, roots: readonly Root[], options?: RegistryOptions): Registry {
    const registry = new Registry(workspace, roots, options);
    for (const steps = registry.scan(); !steps.next().done;);
    return registry;
  }

  /** The same registry over other files, such as a git ref's. */
  over(workspace: Workspace, roots: readonly Root[] = this.roots): Registry {
    return Registry.load(workspace, roots, this.options);
  }

  /** Reads everything afresh, pausing at each folder so that a server can answer in between. */
  *scan(): Generator<ScannedFolder> {
    const unseen = new Set(this.scanned.keys());
    const refreshed = (this.refreshedInScan = new Set<string>());
    // There the search may still go by a configuration that has been edited since.
    const isOvertaken = (folder: string): boolean => refreshed.size > 0 && isInAny(refreshed, folder);
    for (const root of this.roots) {
      for (const visit of this.search(root, root.path, true)) {
        unseen.delete(visit.folder);
        if (!isOvertaken(visit.folder)) this.record(visit);
        yield visit;
      }
    }
    for (const folder of unseen) if (!isOvertaken(folder)) this.scanned.delete(folder);
    this.refreshedInScan = undefined;
    this.fileRevisions.clear();
    this.layoutChanged();
  }

  /** Files or folders were created, changed or deleted. */
  refresh(changed: readonly string[]): void {
    const paths = [...changed, ...this.links.aliasesOf(changed)];
    const subtrees = new Set(paths.map((path) => (steersSearch(path) ? parentOf(path) : path)));
    const isInSubtree = (path: string): boolean => isInAny(subtrees, path);
    for (const path of subtrees) this.refreshedInScan?.add(path);
    for (const path of this.fileRevisions.keys()) if (isInSubtree(path)) this.fileRevisions.delete(path);
    const owners = this.foldersReading(paths).filter((folder) => !isInSubtree(folder));
    for (const folder of this.scanned.keys()) if (isInSubtree(folder)) this.scanned.delete(folder);
    for (const root of this.roots) {
      const starts = isInSubtree(root.path)
        ? [root.path]
        : [...subtrees].filter((path) => !isInSubtree(parentOf(path)));
      for (const start of starts) for (const visit of this.search(root, start, true)) this.record(visit);
    }
    for (const folder of owners) this.reread(folder);
    this.layoutChanged();
  }

  /** The text of one existing file changed. */
  edited(path: string): void {
    this.fileRevisions.delete(path);
    if (steersSearch(path)) return this.refresh([path]);
    for (const folder of this.foldersReading([path])) this.reread(folder);
    if (isPluginFile(this, path)) this.layoutChanged();
  }

  /** Files that were there have other contents on disk. Far cheaper than `refresh`, unless links lead to them. */
  rewritten(paths: readonly string[]): void {
    const aliases = this.links.aliasesOf(paths);
    if (aliases.length > 0) this.refresh([...paths, ...aliases]);
    else for (const path of paths) this.edited(path);
  }

  /** Where links give a skill several paths, lists it under these, which hold its unsaved text. An open sample counts as a skill. */
  prefer(paths: readonly string[]): void {
    const isLinked = (path: string): boolean => {
      const owner = this.ownerOf(path);
      return owner !== undefined && this.foldersOf(owner).length > 1;
    };
    const hasLinks = [...paths, ...this.preferredPaths].some(isLinked);
    const samples = this.sampleFolders;
    this.preferredPaths = paths;
    this.currentSamples = undefined;
    if (hasLinks || !isDeepStrictEqual(samples, this.sampleFolders)) this.layoutChanged();
  }

  /** Lets go of references and scripts once many were read: in a large project they outweigh all else in memory. */
  releaseTexts(): void {
    if (this.fileRevisions.size <= MAX_TEXTS_KEPT) return;
    this.fileRevisions.clear();
    this.revisions.texts = { registry: this };
  }

  /** Whether a search from these roots would come to the folder. */
  reaches(folder: string, roots: readonly Root[]): boolean {
    return roots.some((root) => new Discovery(this.workspace, root).reaches(folder));
  }

  /** In path order. A skill that links lead to is listed once. */
  get skills(): readonly Skill[] {
    return this.snapshot.skills;
  }

  /** Fixtures, templates and examples, which are not among the skills. In path order. */
  get samples(): Skill[] {
    const found = this.visits(true).flatMap(({ foundSkills }) => foundSkills);
    return found.map(({ skill }) => skill).sort(byFile);
  }

  /** Every `skilldesk.yaml` in force. */
  get configs(): readonly Config[] {
    return this.snapshot.configs;
  }

  /** The manifests of plugins and marketplaces that the search came to. */
  get manifestPaths(): string[] {
    return this.visits(false).flatMap(({ manifestPaths = [] }) => manifestPaths);
  }

  /** The configuration in force in a folder that holds a manifest. */
  configAt(folder: string): Config {
    return this.scanned.get(folder)?.config ?? DEFAULT_CONFIG;
  }

  /** What the search could not read, in the roots that are checked. */
  get gaps(): Snapshot['gaps'] {
    const checked = this.roots.filter(({ scope, isShallow }) => scope === 'project' && !isShallow);
    return this.snapshot.gaps.filter(
      ({ source, folder, mattersOnlyAmongSkills }) =>
        checked.some((root) => isInside(root.path, source.path)) &&
        (!mattersOnlyAmongSkills || this.isAmongSkills(folder)),
    );
  }

  /** Whether one would expect a skill in this folder, by its neighbours. */
  isAmongSkills(folder: string): boolean {
    return isSkillsFolder(parentOf(folder)) || foldersWithSkills(this).has(parentOf(folder));
  }

  /** A plugin's skill also answers to `plugin:name`. */
  named(name: string): readonly Skill[] {
    const skills = this.snapshot.named(name);
    return skills.length === 0 && name.includes(':') ? skillsCalled(this, name) : skills;
  }

  /** The skill that `from` means by a name: of several, the nearest, and an original before its copy. */
  resolve(name: string, from: Skill): Skill | undefined {
    return likeliestMeant(this.named(name), from.folder)[0];
  }

  /** The innermost skill that the file or folder belongs to. */
  ownerOf(path: string): Skill | undefined {
    for (const folder of selfAndParents(path)) {
      const foundSkills = this.scanned.get(folder)?.foundSkills ?? [];
      const owner =
        foundSkills.find(({ skill }) => skill.file === path) ??
        foundSkills.find(({ skill }) => !skill.isLoose);
      if (owner && !this.sampleFolders.has(folder)) return this.snapshot.pathsTo(owner.skill)[0]?.skill;
    }
    return undefined;
  }

  /** The skill's folder, then every linked path that leads to it. */
  foldersOf(skill: Skill): readonly string[] {
    const folders = this.snapshot.pathsTo(skill).map((foundSkill) => foundSkill.skill.folder);
    return folders.length > 0 ? folders : [skill.folder];
  }

  rootOf(skill: Skill): Root | undefined {
    return this.foundSkillOf(skill)?.root;
  }

  configOf(skill: Skill): Config {
    return this.foundSkillOf(skill)?.config ?? DEFAULT_CONFIG;
  }

  targetsOf(skill: Skill): readonly HostId[] {
    const chosen = this.options.hosts ?? this.configOf(skill).hosts ?? hostsInPlace(this, skill);
    if (chosen) return chosen;
    const followsSiblings = hasSnakeCaseName(skill) && foldersWithOwnAgent(this).has(parentOf(skill.folder));
    return isBuiltForOwnAgent(skill) || followsSiblings ? CUSTOM_HOST : PORTABLE_HOSTS;
  }

  private get snapshot(): Snapshot {
    return (this.current ??= new Snapshot(this.visits(false), this.preferredPaths));
  }

  private visits(ofSamples: boolean): ScannedFolder[] {
    const samples = this.sampleFolders;
    return [...this.scanned.values()].filter(({ folder }) => samples.has(folder) === ofSamples);
  }

  private get sampleFolders(): ReadonlySet<string> {
    return (this.currentSamples ??= sampleFolders(this, [...this.scanned.values()], this.preferredPaths));
  }

  private foundSkillOf(skill: Skill): FoundSkill | undefined {
    return this.scanned
      .get(skill.folder)
      ?.foundSkills.find((foundSkill) => foundSkill.skill.file === skill.file);
  }

  /** Where roots nest, the first that reaches a folder has it. */
  private *search(root: Root, folder: string, isDeep: boolean): Generator<ScannedFolder> {
    const earlier = this.roots.slice(
      0,
      Math.max(
        0,
        this.roots.findIndex(({ path, isShallow }) => path === root.path && isShallow === root.isShallow),
      ),
    );
    for (const visit of new Discovery(this.workspace, root).search(folder, isDeep)) {
      if (!this.reaches(visit.folder, earlier)) yield visit;
    }
  }

  private record(visit: ScannedFolder): void {
    visit.linkPaths?.forEach((link) => this.links.add(link));
    const holdsConfig = visit.config.document?.source.path === childPath(visit.folder, CONFIG_FILE);
    if (visit.foundSkills.length + visit.gaps.length === 0 && !holdsConfig && !visit.manifestPaths?.length) {
      if (this.scanned.delete(visit.folder)) this.changed();
      return;
    }
    if (this.scanned.size >= MAX_SKILLS && !this.scanned.has(visit.folder)) {
      throw new UserError(
        l10n.t(
          'There are more than {0} skills, so the search stopped. Leave folders out with "exclude" in skilldesk.yaml.',
          MAX_SKILLS,
        ),
      );
    }
    const replaced = this.scanned.get(visit.folder);
    this.scanned.set(visit.folder, visit);
    const canPatch = replaced && keepsSamples(replaced.foundSkills[0]?.skill, visit.foundSkills[0]?.skill);
    this.changed(canPatch ? this.current?.replacing(replaced, visit) : undefined);
  }

  private reread(folder: string): void {
    const [visit] = this.roots.flatMap((root) => [...this.search(root, folder, false)]);
    this.record(visit ?? { folder, foundSkills: [], gaps: [], config: DEFAULT_CONFIG });
  }

  /** Folders whose skill may read one of the paths, or may now exist because of it. */
  private foldersReading(paths: readonly string[]): string[] {
    const folders = new Set(paths.map(parentOf));
    for (const path of paths) {
      for (const folder of selfAndParents(path)) if (this.scanned.has(folder)) folders.add(folder);
    }
    for (const { folder, contracts } of this.snapshot.skillsWithPointers) {
      const pointed = contracts.flatMap(({ pointer }) => (pointer ? [joinPath(folder, pointer.text)] : []));
      if (pointed.some((target) => paths.some((path) => isInside(path, target)))) folders.add(folder);
    }
    return [...folders];
  }

  private layoutChanged(): void {
    this.revisions.layout = { registry: this };
    this.revisions.texts = { registry: this };
    this.changed();
  }

  private changed(snapshot?: Snapshot): void {
    this.revisions.skills = { registry: this };
    this.current = snapshot;
    if (!snapshot) this.currentSamples = undefined;
  }
}

function steersSearch(path: string): boolean {
  return SCOPE_FILES.includes(nameOf(path));
}

/** The hosts that the manifests of the skill's plugins are for, and those whose folders it lies in. */
const hostsInPlace = derivedFrom('layout', (registry, skill: Skill): readonly HostId[] | undefined => {
  const plugins = declaredPluginsOf(registry, skill);
  if (plugins.length === 0) return hostsReading(registry.foldersOf(skill));
  // In a plugin that lies in a skills folder, the skills are too deep for hosts that do not know plugins.
  const folders = registry
    .foldersOf(skill)
    .filter(
      (folder) => !plugins.some((plugin) => isInside(plugin.folder, folder) && hostsReading([plugin.folder])),
    );
  return [
    ...new Set([
      ...plugins.flatMap(({ format }) => hostsInstalling(format)),
      ...(hostsReading(folders) ?? []),
    ]),
  ];
});

const foldersWithSkills = derivedFrom('skills', ({ skills }) => parentsOf(skills));
const foldersWithOwnAgent = derivedFrom('skills', ({ skills }) =>
  parentsOf(skills.filter(isBuiltForOwnAgent)),
);

function parentsOf(skills: readonly Skill[]): Set<string> {
  return new Set(skills.map((skill) => parentOf(skill.folder)));
}
