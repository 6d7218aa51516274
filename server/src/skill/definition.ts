import type { SourceFile } from '../base/source';
import type { Skill } from './skill';

/** The files that Skilldesk reads to know the skill, as opposed to those that its scripts read. */
export function definitionOf({ source, manifest, workflow, contracts }: Skill): SourceFile[] {
  const documents = [manifest, workflow?.document, ...contracts.map(({ document }) => document)];
  return [source, ...documents.flatMap((document) => document?.source ?? [])];
}
