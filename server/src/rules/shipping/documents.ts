import { derived, derivedFromText } from '../../base/derived';
import { joinPath, parentOf } from '../../base/paths';
import type { Registry } from '../../project/registry';
import { filesOf, textFileAt } from '../../project/skill-files';
import { isMarkdown, isTestFile, markdownOf } from '../../skill/contents/kinds';
import type { Skill, SkillMarkdown } from '../../skill/skill';
import { derivedFrom } from '../../project/derived';
import { referencesIn } from '../body/references';

/** These are copied or shown rather than followed, so their paths are about some other place. */
const NOT_INSTRUCTIONS = /(^|[/._-])(assets|templates?|examples?|samples?|readme|changelog)([/._-]|$)/i;

/** The Markdown that the model is told to read: the body, the files that it names, and those that they name. */
export const instructionsOf = derivedFrom('texts', (registry: Registry, skill: Skill): SkillMarkdown[] => {
  if (!skill.markdown) return [];
  const documents = [skill.markdown];
  const unread = new Set(referenceFilesIn(filesOf(registry, skill).files, skill.folder));
  unread.delete(skill.file);
  for (const document of documents) {
    if (unread.size === 0) break;
    for (const path of targetsOf(document, skill.folder)) {
      const source = unread.delete(path) && textFileAt(registry, path);
      if (source) documents.push(markdownOf(source));
    }
  }
  return documents;
});

const referenceFilesIn = derived((files: readonly string[], folder: string) =>
  files.filter((path) => {
    const local = isMarkdown(path) && path.slice(folder.length);
    return local && !NOT_INSTRUCTIONS.test(local) && !isTestFile(local);
  }),
);

/** Authors write a path from the file's own folder, or from the skill's. */
const targetsOf = derivedFromText((document: SkillMarkdown, folder: string) =>
  referencesIn(document)
    .filter(({ path }) => isMarkdown(path))
    .flatMap(({ path }) => [joinPath(parentOf(document.source.path), path), joinPath(folder, path)]),
);
