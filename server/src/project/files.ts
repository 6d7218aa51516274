import type { DataDocument } from '../formats/node';
import type { Skill } from '../skill/skill';
import type { SourceFile } from '../base/source';
import type { Config } from './config';
import type { Gap } from './gaps';
import type { Registry } from './registry';

/** A file that rules check on its own, apart from the files that a `Skill` is read from. */
export type ProjectFile = {
  readonly source: SourceFile;
  /** The configuration in force where the file lies. */
  readonly config: Config;
  /** The parsed text of a YAML or JSON file. */
  readonly document?: DataDocument;
  /** If set, the file is checked only when this skill is, and at this skill's rule levels. */
  readonly skill?: Skill;
} & ({ readonly kind: 'config' } | ({ readonly kind: 'unreadable' } & Gap));

/** One entry for each kind of file, in the order of the report. */
const FINDERS: readonly ((registry: Registry) => ProjectFile[])[] = [
  ({ configs }) =>
    configs.flatMap((config) => {
      const { document } = config;
      return document ? [{ kind: 'config', source: document.source, document, config }] : [];
    }),
  ({ gaps }) => gaps.map((gap) => ({ kind: 'unreadable', ...gap })),
];

export function projectFiles(registry: Registry): ProjectFile[] {
  return FINDERS.flatMap((find) => find(registry).sort((a, b) => (a.source.path < b.source.path ? -1 : 1)));
}

export function projectFilesAt(registry: Registry, path: string): ProjectFile[] {
  return projectFiles(registry).filter(({ source }) => source.path === path);
}
