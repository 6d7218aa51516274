import type { SourceFile } from '../workspace/source';
import { entriesOf, entryOf, type DataDocument } from './data/node';
import { parseData } from './data/parse';

const SKILL_KEYS = new Set(['parameters', 'params', 'output_schema', 'returns', 'usage', 'disallowed']);
// Web apps, browser extensions, and plugins of editors and design tools.
const FOREIGN_KEYS = new Set([
  'manifest_version',
  'manifestVersion',
  'start_url',
  'short_name',
  'icons',
  'display',
  'minAppVersion',
  'editorType',
  'domain',
]);

/** Undefined for a `manifest.json` of another kind. Beside a `SKILL.md`, less proof is needed. */
export function readManifest(source: SourceFile, isBesideMarkdown: boolean): DataDocument | undefined {
  const document = parseData(source);
  const keys = entriesOf(document.root).map((entry) => entry.key);
  if (keys.some((key) => FOREIGN_KEYS.has(key))) return undefined;
  const has = (key: string): boolean => entryOf(document.root, key) !== undefined;
  const hasSkillKey = keys.some((key) => SKILL_KEYS.has(key));
  const isOurs = isBesideMarkdown
    ? hasSkillKey || has('id') || (has('name') && has('description')) || document.faults.length > 0
    : (hasSkillKey && (has('id') || has('name') || has('description'))) || (has('id') && has('description'));
  return isOurs ? document : undefined;
}
