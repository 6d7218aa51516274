import * as l10n from '@vscode/l10n';
import { derived } from '../../base/derived';
import { messageOf } from '../../base/faults';
import { groupBy } from '../../base/group-by';
import { WatchedDisk } from '../../base/watched-disk';
import type { Config } from '../../project/config';
import { Registry, type RegistryOptions } from '../../project/registry';
import type { Root } from '../../project/roots';
import type { Skill } from '../../skill/skill';
import type { ScriptSettings } from '../environment';
import { Copies } from './copies';
import { faultOfEdit, ignoredSettings } from './faults';
import { isCodeIntact } from './files';
import type { Offer, Release } from './release';
import { readVersion, type Version } from './version';

interface DeploymentOptions extends RegistryOptions {
  readonly scripts: ScriptSettings;
  /** A file whose changes mean nothing, such as the trace. */
  readonly ignored?: string;
  readonly onChange: () => void;
  readonly onWarning: (message: string) => void;
}

/** The skills being served. It follows the disk, but lets no broken edit in. */
export class Deployment {
  readonly registry: Registry;
  private readonly disk: WatchedDisk;
  private readonly copies = new Copies();
  /** By the skill's file. `read` is the skill on disk, whether or not it was let in. */
  private offers = new Map<string, Offer & { readonly read?: Skill }>();
  private ignored: ReadonlySet<string> = new Set();
  private latest: Promise<Release>;
  private isUpdateWaiting = false;

  constructor(
    roots: readonly Root[],
    private readonly options: DeploymentOptions,
  ) {
    this.disk = new WatchedDisk(options.onChange, { ignored: options.ignored, polls: true });
    this.registry = Registry.load(this.disk, roots, { hosts: options.hosts });
    this.latest = this.publish();
  }

  /** The same object until a file changes. */
  async release(): Promise<Release> {
    // Callers share one waiting update. With one each, steady edits would keep the last waiting through them all.
    if ((await this.disk.hasChanged()) && !this.isUpdateWaiting) {
      this.isUpdateWaiting = true;
      this.latest = this.latest.then((release) => this.update(release));
    }
    return this.latest;
  }

  async close(): Promise<void> {
    this.disk.stop();
    await this.latest;
    this.copies.close();
  }

  private async update(release: Release): Promise<Release> {
    this.isUpdateWaiting = false;
    const changed = this.disk.takeChanges();
    if (changed.length === 0) return release;
    try {
      if (this.areEdits(changed)) this.registry.rewritten(changed);
      else this.registry.refresh(changed);
      return await this.publish();
    } catch (error) {
      this.options.onWarning(messageOf(error));
      return release;
    }
  }

  /** Whether only the contents of skills' files changed. Every call waits for an update, and this kind needs no new search. */
  private areEdits(changed: readonly string[]): boolean {
    const { registry, offers, disk } = this;
    const isServed = (path: string): boolean =>
      !!offers.get(registry.ownerOf(path)?.file ?? '')?.version.files.has(path);
    return changed.every((path) => isServed(path) && disk.kindOf(path) === 'file');
  }

  private async publish(): Promise<Release> {
    const { registry, offers: before } = this;
    const after: typeof before = new Map();
    for (const skill of registry.skills) {
      const earlier = before.get(skill.file);
      const version = earlier?.read === skill ? earlier.version : await this.admit(skill, earlier?.version);
      const config = registry.configOf(skill);
      const isKept = earlier && earlier.config !== config && this.isRefused(config);
      after.set(skill.file, { version, config: isKept ? earlier.config : config, read: skill });
    }
    for (const [file, { version, config, read }] of before) {
      // A damaged file may no longer count as a skill at all. One that was deleted or excluded is withdrawn.
      const source = after.has(file) ? undefined : this.disk.read(file);
      if (!source || source.text === version.skill.source.text) continue;
      if (read) this.warn(version, l10n.t('{0} cannot be read as a skill.', file));
      after.set(file, { version, config });
    }
    this.offers = after;
    this.warnOfIgnored();
    return groupBy([...after.values()], ({ version }) => version.skill.name);
  }

  private async admit(skill: Skill, serving: Version | undefined): Promise<Version> {
    const version = readVersion(this.disk, skill, this.copies, serving);
    if (!serving || version.callable === serving.callable) return version;
    const fault = await faultOfEdit(serving, version, this.disk, this.options.scripts);
    // The check read the disk. If that has changed again, the next update decides.
    if (!isCodeIntact(version.files)) return serving;
    if (fault) this.warn(serving, fault);
    return fault ? serving : version;
  }

  /** A slip in `skilldesk.yaml` must not bring back a version that was withdrawn. */
  private readonly isRefused = derived(({ document }: Config): boolean => {
    const isBroken = !!document && (!document.root || document.faults.length > 0);
    if (isBroken)
      this.options.onWarning(
        l10n.t(
          '{0} is empty or cannot be read, so its earlier settings stay. Run "skilldesk check".',
          document.source.path,
        ),
      );
    return isBroken;
  });

  private warnOfIgnored(): void {
    const served = Array.from(this.offers.values(), ({ version }) => version.skill);
    const ignored = new Set(ignoredSettings(this.registry, served));
    for (const message of ignored) if (!this.ignored.has(message)) this.options.onWarning(message);
    this.ignored = ignored;
  }

  private warn({ skill }: Version, fault: string): void {
    this.options.onWarning(
      l10n.t(
        'An edit broke "{0}", so its last working version is still being served. {1}',
        skill.name,
        fault,
      ),
    );
  }
}
