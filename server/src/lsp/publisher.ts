import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Diagnostic } from 'vscode-languageserver';
import { projectFiles, projectFilesAt, type ProjectFile } from '../project/files';
import type { Finding } from '../rules/finding';
import type { Skill } from '../skill/skill';
import { messageOf } from '../base/faults';
import { uriOf } from './convert';
import { diagnosticOf } from './diagnostic';
import { registryChanged, skillsEdited } from './protocol';
import type { Session } from './session';

const PAUSE_MS = 150;
const SLICE_MS = 4;

/** What rules check, and so what owns findings. */
type Subject = Skill | ProjectFile;

/**
 * Publishes findings. The skill or file being typed in is checked at once; all others follow after a pause,
 * in slices short enough never to hold up the next keystroke.
 */
export class Publisher {
  /** Keyed by `keyOf` the subject. */
  private readonly findingsByOwner = new Map<string, readonly Finding[]>();
  private readonly ownersByFile = new Map<string, Set<string>>();
  private readonly sent = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;
  private generation = 0;

  constructor(private readonly session: Session) {}

  /** As last published. */
  findingsOf(skill: Skill): readonly Finding[] {
    return this.findingsByOwner.get(skill.file) ?? [];
  }

  /** Call when findings may have changed, with the file that was typed in, if any. */
  update(typedIn?: string): void {
    const { registry, files } = this.session;
    const skill = typedIn === undefined ? undefined : registry.ownerOf(typedIn);
    if (skill) this.check(skill);
    if (typedIn !== undefined) for (const file of projectFilesAt(registry, typedIn)) this.check(file);
    this.session.notify(skillsEdited, null);
    const generation = ++this.generation;
    clearTimeout(this.timer);
    if (!files.isScanning) this.timer = setTimeout(() => void this.sweep(generation), skill ? PAUSE_MS : 0);
  }

  private async sweep(generation: number): Promise<void> {
    const { registry, files } = this.session;
    const open = files.openPaths.flatMap((path) => registry.ownerOf(path) ?? []);
    const skills = new Set([...open, ...registry.skills]);
    const subjects = [...skills, ...projectFiles(registry)];
    let sliceStart = performance.now();
    for (const subject of subjects) {
      this.check(subject);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await nextTurn();
      if (generation !== this.generation || files.isScanning) return;
      sliceStart = performance.now();
    }
    const current = new Set(subjects.map(keyOf));
    for (const owner of this.findingsByOwner.keys()) if (!current.has(owner)) this.record(owner, () => []);
    const totals = tally([...this.findingsByOwner.values()].flat());
    this.session.notify(registryChanged, { skills: skills.size, ...totals });
  }

  private check(subject: Subject): void {
    const { checker } = this.session;
    this.record(keyOf(subject), () => {
      if (!('config' in subject)) return this.isChecked(subject) ? checker.checkSkill(subject) : [];
      return !subject.skill || this.isChecked(subject.skill) ? checker.checkFile(subject) : [];
    });
  }

  /** The user's own skills, and the siblings of a file opened from elsewhere, only compete unless they are open. */
  private isChecked(skill: Skill): boolean {
    const root = this.session.registry.rootOf(skill);
    return (
      (root?.scope === 'project' && !root.isShallow) || this.session.files.versionOf(skill.file) !== null
    );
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
    const fingerprint = [...unique.keys()].join();
    if (fingerprint === (this.sent.get(path) ?? '')) return;
    this.sent.set(path, fingerprint);
    if (unique.size === 0) for (const table of [this.sent, this.ownersByFile]) table.delete(path);
    void this.session.connection.sendDiagnostics({ uri: uriOf(path), diagnostics: [...unique.values()] });
  }
}

function keyOf(subject: Subject): string {
  return 'config' in subject ? `${subject.kind}:${subject.source.path}` : subject.file;
}

export function tally(findings: readonly Finding[]): { errors: number; warnings: number } {
  const count = (severity: Finding['severity']): number =>
    findings.filter((finding) => finding.severity === severity).length;
  return { errors: count('error'), warnings: count('warning') };
}
