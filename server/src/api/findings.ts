// Checking a live project one piece at a time.
import { projectFiles, projectFilesAt, type ProjectFile } from '../project/files';
import type { LiveProject } from './live-project';
import type { Embedder, Finding, Skill } from './types';

/** What rules check, and so what owns findings. */
export type Checkable = Skill | ProjectFile;

export function keyOf(item: Checkable): string {
  return 'config' in item ? `${item.kind}:${item.source.path}` : item.file;
}

/** The skills of open files come first. */
export function allCheckables(project: LiveProject): Checkable[] {
  const open = [...project.openFiles].flatMap((path) => project.skillOf(path) ?? []);
  return [...new Set([...open, ...project.registry.skills]), ...projectFiles(project.registry)];
}

export function checkablesAt(project: LiveProject, path: string): Checkable[] {
  return [project.skillOf(path) ?? [], projectFilesAt(project.registry, path)].flat();
}

/** The user's own skills, and the siblings of a file opened from elsewhere, only compete unless they are open. */
export function isReported({ registry, openFiles }: LiveProject, item: Checkable): boolean {
  const skill = 'config' in item ? item.skill : item;
  const root = skill && registry.rootOf(skill);
  return !skill || (root?.scope === 'project' && !root.isShallow) || openFiles.has(skill.file);
}

/** A mirror repeats its original's findings only while it is open. */
export function findingsOf(project: LiveProject, item: Checkable): readonly Finding[] {
  const { checker, openFiles } = project;
  if ('config' in item) return checker.checkFile(item);
  return checker.checkOnce(item, (copy) => !openFiles.has(item.file) && isReported(project, copy));
}

/** From then on overlaps are judged by meaning too or, without an embedder, by words alone. False if nothing changed. */
export async function useForOverlap(
  { registry, checker }: LiveProject,
  embedder: Embedder | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  if (!embedder && !checker.overlapInputs) return false;
  checker.overlapInputs = await embedder?.prepareOverlap(registry, signal);
  return true;
}
