import { expect } from 'vitest';
import { RULES } from '../../../server/src/rules/all';
import { Checker } from '../../../server/src/rules/checker';
import { fixSkill } from '../../../server/src/rules/fix-all';
import { applyEdits, BOM, positionAt, textAt } from '../../../server/src/base/source';
import { registryOf, ROOT, type Tree } from '../../support/skills';

export const DESCRIPTION = 'Plans a vegetable bed. Use when the user asks what to sow.';
export const FILE = 'plan-bed/SKILL.md';

/** A SKILL.md with exactly these frontmatter lines. */
export function frontmatter(...lines: string[]) {
  return `---\n${lines.join('\n')}\n---\n`;
}

/** A sound SKILL.md with further frontmatter lines. */
export function sound(...lines: string[]) {
  return frontmatter('name: plan-bed', `description: ${DESCRIPTION}`, ...lines);
}

export function described(description: string, ...lines: string[]) {
  return frontmatter('name: plan-bed', `description: ${description}`, ...lines);
}

export function fenced(language: string, code: string) {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

export function mapTexts(files: Tree, change: (text: string) => string) {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, change(String(text))]));
}

export function crlf(text: string) {
  return text.replaceAll('\n', '\r\n');
}

/** Every finding in a project, or in one SKILL.md. `text` is what it underlines. */
export function check(files: Tree | string, options?) {
  const registry = registryOf(typeof files === 'string' ? { [FILE]: files } : files, options);
  return new Checker(registry).checkAll().map((finding) => ({
    ...finding,
    file: finding.source.path.slice(ROOT.length + 1),
    line: positionAt(finding.source, finding.span.start).line + 1,
    text: textAt(finding.source, finding.span),
  }));
}

export function findingsOf(rule: string, files: Tree | string, options?) {
  // A misspelt id would pass every test that expects no finding.
  expect(RULES.map(({ id }) => id)).toContain(rule);
  return check(files, options).filter((finding) => finding.rule === rule);
}

export function levelsOf(rule: string, files: Tree | string) {
  return findingsOf(rule, files).map(({ severity }) => severity);
}

/** One rule's findings as lines of `level underlined text`. */
export function marksOf(rule: string, files: Tree | string, options?) {
  return findingsOf(rule, files, options).map(({ severity, text }) => `${severity} ${text}`);
}

/** The findings as lines of `level rule «underlined text» message`. */
export function report(files: Tree | string, options?) {
  return check(files, options).map(
    ({ severity, rule, text, message }) => `${severity} ${rule} «${text}» ${message}`,
  );
}

/** The findings as lines of `level rule «underlined text»`. */
export function marks(files: Tree | string, options?) {
  return check(files, options).map(({ severity, rule, text }) => `${severity} ${rule} «${text}»`);
}

/** The project after fix-all. */
export function fixAll(files: Tree) {
  const registry = registryOf(files);
  const checker = new Checker(registry);
  const fixed = registry.skills
    .flatMap((skill) => fixSkill(checker, skill))
    .map(({ source, text, removesBom }) => [
      source.path.slice(ROOT.length + 1),
      source.hasBom && !removesBom ? BOM + text : text,
    ]);
  return { ...files, ...Object.fromEntries(fixed) };
}

/** The project after one quick fix. */
export function applyFix(files: Tree, { changes }) {
  const result = { ...files };
  const local = (path) => path.slice(ROOT.length + 1);
  for (const change of changes) {
    if (change.kind === 'edit')
      result[local(change.source.path)] = applyEdits(change.source.text, change.edits);
    if (change.kind === 'remove-bom') result[local(change.source.path)] = change.source.text;
    if (change.kind === 'create') result[local(change.path)] = change.text;
    if (change.kind !== 'move') continue;
    const from = local(change.from);
    for (const file of Object.keys(result).filter((each) => each === from || each.startsWith(`${from}/`))) {
      result[local(change.to) + file.slice(from.length)] = result[file];
      Reflect.deleteProperty(result, file);
    }
  }
  return result;
}
