import { legibleText, type SourceFile } from '../base/source';
import { closestTo } from '../formats/closest';
import { entriesOf, type DataDocument } from '../formats/node';
import { parseData } from '../formats/parse';

const SKILL_KEYS = new Set(['parameters', 'params', 'output_schema', 'returns', 'usage', 'disallowed']);
const DEFINITION_KEYS = ['name', 'description', 'usage', 'parameters'];
const OTHER_FILE = /\/(package(-lock)?|manifest|plugin)\.json$/;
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

// Finds keys in a file that does not parse, in any quotes or none.
const LOOSE_KEY = /\b(\w{1,40})["'”’]?\s*[:：]/g;

/** Undefined for a `manifest.json` of another kind. Beside a `SKILL.md`, less proof is needed. */
export function readManifest(source: SourceFile, isBesideMarkdown: boolean): DataDocument | undefined {
  const document = parseData(source);
  if (isForeignManifest(document)) return undefined;
  const keys = keysOf(document);
  const has = (key: string): boolean => keys.includes(key);
  const hasSkillKey = keys.some((key) => SKILL_KEYS.has(key));
  const isDescribed = closestTo('description', keys) !== undefined;
  const isSkillManifest = isBesideMarkdown
    ? hasSkillKey || has('id') || (has('name') && has('description')) || document.faults.length > 0
    : (hasSkillKey && (has('id') || has('name') || isDescribed)) || (has('id') && isDescribed);
  return isSkillManifest ? document : undefined;
}

/** A skill that is one JSON file. It takes three of the four keys, and away from other skills `usage` among them. */
export function readDefinition(source: SourceFile | undefined): DataDocument | undefined {
  if (
    !source ||
    OTHER_FILE.test(source.path) ||
    !/(usage|parameters)["'”’]?\s*[:：]/.test(legibleText(source))
  )
    return undefined;
  const document = parseData(source);
  const keys = keysOf(document);
  const isPlausible = keys.includes('usage') || /\/skills?(\/[^/]+){0,2}\.json$/.test(source.path);
  return isPlausible && DEFINITION_KEYS.filter((key) => keys.includes(key)).length >= 3
    ? document
    : undefined;
}

export function isForeignManifest(document: DataDocument): boolean {
  const keys = keysOf(document);
  // Keys found in a file that does not parse include nested ones, and a parameter may well be called `domain`.
  const isLoose = document.faults.length > 0 && keys.some((key) => SKILL_KEYS.has(key));
  return (isLoose ? entriesOf(document.root).map(({ key }) => key) : keys).some((key) =>
    FOREIGN_KEYS.has(key),
  );
}

function keysOf({ source, root, faults }: DataDocument): string[] {
  const text = legibleText(source);
  return faults.length === 0 || text.trimStart().startsWith('[')
    ? entriesOf(root).map(({ key }) => key)
    : Array.from(text.matchAll(LOOSE_KEY), ({ 1: key = '' }) => key);
}
