import * as l10n from '@vscode/l10n';
import { hostThat } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { lineAround, textAt, type SourceFile, type Span } from '../base/source';
import { wordEnd } from './cursor/cursor';
import type { EditedFile } from './file';
import { plain } from './markup';
import { pathShape } from './shapes/names';
import type { Suggestion, Definition, WordSuggestions } from './shapes/shape';

/** What Claude Code replaces in a skill's body before its model reads it. */
export const SUBSTITUTIONS: ReadonlyMap<string, () => string> = new Map([
  ['$ARGUMENTS', () => l10n.t('Claude Code replaces this with what the user typed after the command.')],
  ['${CLAUDE_SKILL_DIR}', () => l10n.t('Claude Code replaces this with the folder of this skill.')],
  ['${CLAUDE_PROJECT_DIR}', () => l10n.t('Claude Code replaces this with the folder of the project.')],
  ['${CLAUDE_SESSION_ID}', () => l10n.t('Claude Code replaces this with the id of the conversation.')],
  ['${CLAUDE_EFFORT}', () => l10n.t('Claude Code replaces this with the current level of effort.')],
  ['${CLAUDE_PLUGIN_ROOT}', () => l10n.t('Claude Code replaces this with the folder of the plugin.')],
  ['${CLAUDE_PLUGIN_DATA}', () => l10n.t('Claude Code replaces this with the data folder of the plugin.')],
]);

const MAX_PATH_LENGTH = 300;
// Characters that end a path in English or Chinese prose.
const PATH_BREAK = /[\s`'"()<>[\]{}|*,;:=#!?，。、：；（）「」“”]/;

/** Paths in a link or after a slash, and substitutions after a dollar sign. */
export function bodySuggestions(file: EditedFile, offset: number): WordSuggestions {
  const { registry, source } = file;
  const skill = skillWithBodyAt(file, offset);
  const before = source.text.slice(
    Math.max(lineAround(source, offset).start, offset - MAX_PATH_LENGTH),
    offset,
  );
  const dollar = /(?<![\d$])\$\{?[A-Z_]*$/.exec(before)?.[0];
  if (skill && dollar && hostThat('substitutesArguments', registry.targetsOf(skill))) {
    const end = wordEnd(source.text, offset, dollar.includes('{') ? /^[A-Z_]*\}?/ : /^[A-Z_]*/);
    const suggestions = [...SUBSTITUTIONS].map(([value, meaning]): Suggestion => ({
      value,
      kind: 'variable',
      card: meaning,
    }));
    return { word: { start: offset - dollar.length, end }, suggestions };
  }
  const word = { start: pathAround(source, offset).start, end: wordEnd(source.text, offset, /^[\w.-]*/) };
  const typed = source.text.slice(word.start, offset);
  const isPath = typed.includes('/') || /(\]\(|\}\/)$/.test(before.slice(0, before.length - typed.length));
  return { word, suggestions: (skill && isPath && pathShape(file, skill).suggestions?.(typed)) || [] };
}

/** The substitution or the file that the body names at the offset. */
export function bodyDefinition(file: EditedFile, offset: number): (Definition & { span: Span }) | undefined {
  const { source } = file;
  const skill = skillWithBodyAt(file, offset);
  if (!skill) return undefined;
  for (const [name, meaning] of SUBSTITUTIONS) {
    const start = source.text.lastIndexOf(name, offset);
    const span = { start, end: start + name.length };
    if (start >= 0 && offset < span.end) return { span, card: plain(meaning()) };
  }
  const span = pathAround(source, offset);
  const path = textAt(source, span).replace(/\.$/, '').replaceAll('%20', ' ');
  return /[./]/.test(path) ? { span, ...pathShape(file, skill).definition?.(path, 0) } : undefined;
}

/** Without the `${FOLDER}/` that it may start with. */
export function pathAround({ text }: SourceFile, offset: number): Span {
  const isInPath = (at: number): boolean =>
    Math.abs(at - offset) < MAX_PATH_LENGTH && !PATH_BREAK.test(text[at] ?? ' ');
  let [start, end] = [offset, offset];
  while (isInPath(start - 1)) start--;
  while (isInPath(end)) end++;
  // Chinese text has no space before or after a path.
  const lead = /^\p{sc=Han}+(?=[a-z]|\.\.?\/)/iu.exec(text.slice(start, offset + 1))?.[0].length ?? 0;
  const tail = /(?<=\.[a-z]{1,5})\p{sc=Han}.*/iu.exec(text.slice(start, end))?.[0].length ?? 0;
  const slash = Number(start < offset && text.startsWith('}/', start - 1));
  return { start: start + lead + slash, end: end - tail };
}

function skillWithBodyAt({ skill, markdown }: EditedFile, offset: number): Skill | undefined {
  return markdown && offset >= markdown.bodyStart ? skill : undefined;
}
