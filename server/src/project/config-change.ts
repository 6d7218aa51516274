import type { DataDocument } from '../formats/node';
import { parseData } from '../formats/parse';
import type { Skill } from '../skill/skill';
import type { FileChange } from '../base/change';
import { childPath } from '../base/paths';
import { applyEdits, sourceFrom, type TextEdit } from '../base/source';
import { CONFIG_FILE } from './config';
import type { Registry } from './registry';

/** Edits the `skilldesk.yaml` that governs the skill, or creates one at the project's root. */
export function changeConfig(
  registry: Registry,
  skill: Skill,
  edit: (document: DataDocument) => readonly TextEdit[],
): FileChange {
  const { document } = registry.configOf(skill);
  if (document) return { kind: 'edit', source: document.source, edits: edit(document) };
  const path = childPath(skill.boundary, CONFIG_FILE);
  return { kind: 'create', path, text: applyEdits('', edit(parseData(sourceFrom(path, '')))) };
}
