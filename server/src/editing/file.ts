import { FRONTMATTER_KEYS, MANIFEST_KEYS } from '../hosts/keys';
import { CONFIG, CONFIG_FILE } from '../project/config';
import type { Registry } from '../project/registry';
import { namesOf } from '../formats/keys';
import { entriesOf, itemsOf, nodeAt, type DataDocument, type DataNode } from '../formats/node';
import { parseData } from '../formats/parse';
import { manifestAt } from '../skill/plugins/formats';
import { MANIFEST_FILE, WORKFLOW_FILES } from '../skill/read';
import type { Skill, SkillMarkdown } from '../skill/skill';
import { STEP_KEYS } from '../skill/workflow';
import { testFilesOf } from '../project/tests/find';
import { formatNamed } from '../skill/tests/read';
import { nameOf, parentOf } from '../base/paths';
import { lineAround, spanContains, type SourceFile } from '../base/source';
import { describedShape } from './shapes/described';
import { contractShape } from './shapes/schema';
import type { ShapeContext, Shape } from './shapes/shape';
import { skillShape } from './shapes/skill';
import { workflowShape } from './shapes/workflow';

/** A file in which Skilldesk gives hover, completion and navigation. */
export interface EditedFile extends ShapeContext {
  /** Set for the skill's own Markdown file. */
  readonly markdown?: SkillMarkdown;
  readonly parts: readonly DataPart[];
}

/** YAML or JSON of a known shape: a whole file, frontmatter, or a schema in the body. */
export interface DataPart {
  readonly document: DataDocument;
  readonly shape: (root: DataNode | undefined) => Shape;
}

/** Undefined for any other Markdown, JSON or YAML file. */
export function editedFile(registry: Registry, path: string): EditedFile | undefined {
  const skill =
    nameOf(path) === CONFIG_FILE ? undefined : (registry.ownerOf(path) ?? skillTestedBy(registry, path));
  if (skill?.markdown && isSameFile(registry, skill.file, path))
    return markdownFile(registry, skill, skill.markdown);
  const source = /\.(json|ya?ml)$/i.test(path) && registry.workspace.read(path);
  const part = source && dataPart({ registry, skill, source });
  return source && part ? { registry, skill, source, parts: [part] } : undefined;
}

export function partAt({ parts, markdown }: EditedFile, offset: number): DataPart | undefined {
  const { frontmatter } = markdown ?? {};
  if (offset === frontmatter?.closing?.start) return undefined;
  return parts.find(({ document: { source, span } }) =>
    // Frontmatter that is not closed yet ends at a blank line, which may be the one being indented.
    spanContains(span, frontmatter?.closing ? offset : lineAround(source, offset).start),
  );
}

/** Through a link, one file has several paths. */
export function isSameFile({ workspace }: Registry, a: string, b: string): boolean {
  return a === b || (nameOf(a) === nameOf(b) && workspace.realPath(a) === workspace.realPath(b));
}

function markdownFile(registry: Registry, skill: Skill, markdown: SkillMarkdown): EditedFile {
  const { source, frontmatter } = markdown;
  const context = { registry, skill, source };
  const parts = skill.contracts.flatMap(({ place, document }): DataPart[] =>
    place === 'body' && document ? [{ document, shape: (root) => contractShape(source, root) }] : [],
  );
  if (frontmatter) parts.push({ document: frontmatter, shape: () => skillShape(context, FRONTMATTER_KEYS) });
  return { ...context, markdown, parts };
}

function dataPart(context: ShapeContext): DataPart | undefined {
  const { registry, skill, source } = context;
  const name = nameOf(source.path);
  const isThis = (file: { source: SourceFile } | undefined): boolean =>
    file !== undefined && isSameFile(registry, file.source.path, source.path);
  const partOf = (shape: DataPart['shape']): DataPart => ({ document: parseData(source), shape });

  if (name === CONFIG_FILE) return partOf(() => describedShape(context, CONFIG));
  const plugin = manifestAt(source.path);
  if (plugin) return partOf(() => describedShape(context, plugin.spec));
  if (name === MANIFEST_FILE || isThis(skill?.manifest)) {
    const part = partOf(() => skillShape(context, MANIFEST_KEYS));
    return isThis(skill?.manifest) || isPartialManifest(registry, part.document) ? part : undefined;
  }
  if (!skill) return undefined;
  if (WORKFLOW_FILES.includes(name) && isSameFile(registry, `${skill.folder}/${name}`, source.path)) {
    const part = partOf(() => workflowShape(context));
    return skill.workflow || isPartialWorkflow(part.document) ? part : undefined;
  }
  if (skill.contracts.some(({ document }) => isThis(document)))
    return partOf((root) => contractShape(source, root));
  const spec = testFilesOf(registry, skill).find(isThis)?.spec ?? formatNamed(name)?.spec;
  return spec && partOf(() => describedShape(context, spec));
}

/** Too short to be recognised yet, but it lies among skills and has only a manifest's keys. */
function isPartialManifest(registry: Registry, { source, root }: DataDocument): boolean {
  const collection = parentOf(parentOf(source.path));
  return (
    holdsOnly(root, [...MANIFEST_KEYS.keys()]) &&
    (nameOf(collection) === 'skills' || registry.ownerOf(source.path)?.folder === parentOf(source.path))
  );
}

function isPartialWorkflow({ root }: DataDocument): boolean {
  const stepKeys = namesOf(STEP_KEYS);
  return (
    holdsOnly(root, ['steps']) && itemsOf(nodeAt(root, 'steps')).every((step) => holdsOnly(step, stepKeys))
  );
}

/** A key with no value yet is still being typed. */
function holdsOnly(node: DataNode | undefined, keys: readonly string[]): boolean {
  return entriesOf(node).every(({ key, value }) => keys.includes(key) || value.span.start === value.span.end);
}

/** Tests may lie outside their skill, in a folder named after it. */
function skillTestedBy(registry: Registry, path: string): Skill | undefined {
  return parentOf(path)
    .split('/')
    .flatMap((name) => registry.named(name))
    .find((skill) => testFilesOf(registry, skill).some(({ source }) => source.path === path));
}
