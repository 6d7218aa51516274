import { diffLines } from 'diff';
import { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { OverlayWorkspace } from '../base/overlay';
import { applyEdits, type SourceFile, type TextEdit } from '../base/source';
import { Checker } from './checker';
import type { Finding } from './finding';

/** A file with every safe fix applied. */
export interface FixedFile {
  readonly source: SourceFile;
  readonly text: string;
  readonly removesBom: boolean;
}

// One fix can uncover another: quoting a value lets the rest of its block be read.
const MAX_PASSES = 10;

/** The skill's files that safe fixes change, fixed again and again until none is left. Writes nothing. */
export function fixSkill(checker: Checker, skill: Skill): FixedFile[] {
  const { registry } = checker;
  const drafts = new OverlayWorkspace(registry.workspace);
  const fixed = new Map<string, FixedFile>();
  let findings = checker.checkSkill(skill);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const files = applySafeFixes(findings).filter(
      (file) => file.text !== file.source.text || !fixed.has(file.source.path),
    );
    if (files.length === 0) break;
    for (const file of files) {
      const { path } = file.source;
      fixed.set(path, { ...file, source: fixed.get(path)?.source ?? file.source });
      drafts.open(path, file.text);
    }
    const root = { path: skill.folder, boundary: skill.boundary, scope: 'project', isShallow: true } as const;
    const draft = Registry.load(drafts, [root], { hosts: registry.targetsOf(skill) });
    const reread = draft.ownerOf(skill.file);
    findings = reread ? new Checker(draft).checkAlone(reread) : [];
  }
  return [...fixed.values()];
}

/** Every safe fix for one file as edits to its present text, line by line so that cursors stay put. */
export function fixAllEdits(checker: Checker, path: string): TextEdit[] {
  const skill = checker.registry.ownerOf(path);
  const file = skill && fixSkill(checker, skill).find(({ source }) => source.path === path);
  if (!file) return [];
  const edits: TextEdit[] = [];
  let start = 0;
  for (const { value, added, removed } of diffLines(file.source.text, file.text)) {
    const end = added ? start : start + value.length;
    const removal = added && edits.at(-1)?.span.end === start ? edits.pop() : undefined;
    if (added || removed) edits.push({ span: removal?.span ?? { start, end }, text: added ? value : '' });
    start = end;
  }
  return edits;
}

/** Where fixes overlap, applies the first; the others wait for the next pass. */
function applySafeFixes(findings: readonly Finding[]): FixedFile[] {
  const files = new Map<string, { source: SourceFile; edits: TextEdit[]; removesBom: boolean }>();
  const changes = findings.flatMap((finding) => finding.fixes().find((fix) => fix.isSafe)?.changes ?? []);
  for (const change of changes) {
    // Text that was not read as UTF-8 would be written back damaged.
    if (!('source' in change) || change.source.fault) continue;
    const file = files.get(change.source.path) ?? { source: change.source, edits: [], removesBom: false };
    files.set(change.source.path, file);
    if (change.kind === 'remove-bom') file.removesBom = true;
    else if (!change.edits.some((edit) => file.edits.some((other) => touches(edit, other))))
      file.edits.push(...change.edits);
  }
  return [...files.values()].map(({ edits, ...file }) => ({
    ...file,
    text: applyEdits(file.source.text, edits),
  }));
}

function touches({ span: a }: TextEdit, { span: b }: TextEdit): boolean {
  return a.start <= b.end && b.start <= a.end;
}
