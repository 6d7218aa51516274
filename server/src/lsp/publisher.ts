import { createHash } from 'node:crypto';
import type { Diagnostic } from 'vscode-languageserver';
import { allCheckables, checkablesAt, findingsOf, isReported, keyOf, type Checkable } from '../api/findings';
import { leftOutOf } from '../api/left-out';
import type { Finding } from '../api/types';
import { messageOf } from '../base/faults';
import { timeSlices } from '../base/time-slice';
import { uriOf } from './convert';
import { diagnosticOf } from './diagnostic';
import { registryChanged, skillsEdited } from './protocol';
import type { Session } from './session';

const PAUSE_MS = 150;
/** A message takes about three turns of the event loop to arrive, and waits for a slice in each. */
const SLICE_MS = 1;

/**
 * Publishes findings. The skill or file being typed in is checked at once; all others follow after a pause,
 * in slices short enough never to hold up the next keystroke.
 */
export class Publisher {
  /** Keyed by `keyOf` what was checked. */
  private readonly findingsByOwner = new Map<string, readonly Finding[]>();
  private readonly ownersByFile = new Map<string, Set<string>>();
  private readonly sent = new Map<string, string>();
  /** What has been checked since a sweep last came to its end. */
  private readonly swept = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private generation = 0;

  constructor(private readonly session: Session) {
    session.files.changed.event((typedIn) => this.update(typedIn));
  }

  /** As last published. */
  findingsOf(skillFile: string): readonly Finding[] {
    return this.findingsByOwner.get(skillFile) ?? [];
  }

  /** Call when findings may have changed, with the file that was typed in, if any. */
  update(typedIn?: string): void {
    const { project, files } = this.session;
    const typed = typedIn === undefined ? [] : checkablesAt(project, typedIn);
    for (const item of typed) this.check(item);
    this.session.notify(skillsEdited, null);
    const generation = ++this.generation;
    clearTimeout(this.timer);
    if (!files.isScanning)
      this.timer = setTimeout(() => void this.sweep(generation), typed.length > 0 ? PAUSE_MS : 0);
  }

  /** Goes on where the last one was interrupted, or a file that keeps changing would starve the last skills. */
  private async sweep(generation: number): Promise<void> {
    const { project, files } = this.session;
    const items = allCheckables(project);
    const current = new Set(items.map(keyOf));
    for (const owner of this.findingsByOwner.keys()) if (!current.has(owner)) this.record(owner, () => []);
    for (const path of project.openFiles) this.swept.delete(project.skillOf(path)?.file ?? path);
    const isResumed = this.swept.size > 0;
    const pause = timeSlices(SLICE_MS);
    for (const item of items) {
      if (this.swept.has(keyOf(item))) continue;
      this.check(item);
      this.swept.add(keyOf(item));
      await pause();
      if (generation !== this.generation || files.isScanning) return;
    }
    this.swept.clear();
    const totals = tally([...this.findingsByOwner.values()].flat());
    const samples = leftOutOf(project);
    const leftOut = samples[0] ? { count: samples.length, firstUri: uriOf(samples[0]) } : undefined;
    this.session.notify(registryChanged, { skills: project.skillCount, ...totals, leftOut });
    // What was passed over was checked before the change.
    if (isResumed) await this.sweep(generation);
  }

  private check(item: Checkable): void {
    const { project } = this.session;
    this.record(keyOf(item), () => (isReported(project, item) ? findingsOf(project, item) : []));
    for (const { source } of [item, ...this.findingsOf(keyOf(item))]) project.putAway(source);
  }

  private record(owner: string, check: () => readonly Finding[]): void {
    const before = this.findingsByOwner.get(owner) ?? [];
    let after: readonly Finding[] = [];
    try {
      after = check();
    } catch (error) {
      // One skill that trips a rule must not hide the findings of the others.
      this.session.connection.console.error(`${owner}: ${messageOf(error)}`);
    }
    if (after.length > 0) this.findingsByOwner.set(owner, after);
    else this.findingsByOwner.delete(owner);
    for (const path of new Set([...before, ...after].map((finding) => finding.source.path))) {
      this.ownersByFile.set(path, (this.ownersByFile.get(path) ?? new Set<string>()).add(owner));
      this.send(path);
    }
  }

  /** Several skills may share a file, such as a contract that they all point to. */
  private send(path: string): void {
    const findings = [...(this.ownersByFile.get(path) ?? [])]
      .flatMap((owner) => this.findingsByOwner.get(owner) ?? [])
      .filter((finding) => finding.source.path === path);
    const all = findings
      .map(diagnosticOf)
      .map((diagnostic): [string, Diagnostic] => [JSON.stringify(diagnostic), diagnostic]);
    const unique = new Map(all);
    const fingerprint =
      unique.size > 0
        ? createHash('sha1')
            .update([...unique.keys()].join())
            .digest('base64')
        : '';
    if (fingerprint === (this.sent.get(path) ?? '')) return;
    this.sent.set(path, fingerprint);
    if (unique.size === 0) for (const table of [this.sent, this.ownersByFile]) table.delete(path);
    void this.session.connection.sendDiagnostics({ uri: uriOf(path), diagnostics: [...unique.values()] });
  }
}

export function tally(findings: readonly Finding[]): { errors: number; warnings: number } {
  const count = (severity: Finding['severity']): number =>
    findings.filter((finding) => finding.severity === severity).length;
  return { errors: count('error'), warnings: count('warning') };
}
