import { CONFIG, type Config } from '../project/config';
import { isLikeliestMeant } from '../project/likeliest-meant';
import type { Registry } from '../project/registry';
import type { ValueSpec } from '../formats/keys';
import { entriesOf, nodeAt, type DataNode } from '../formats/node';
import { mentionOf, narrow } from '../skill/mention';
import { calleesOf } from '../skill/policy';
import type { Mention, Skill } from '../skill/skill';
import { testFilesOf } from '../project/tests/find';
import { parentOf } from '../base/paths';
import { spanContains, type Location, type SourceFile } from '../base/source';
import { isSameFile, type EditedFile } from './file';
import { mentionsOf, qualifiedNamesOf } from './mentions';
import { ownTestFilesOf } from './outside-tests';
import { proseMentions } from './prose';
import { skillNamed } from './shapes/names';

export interface SkillReference extends Location {
  readonly target: Skill;
  /** `folder` is the skill's folder within a path. */
  readonly role: 'declaration' | 'name' | 'folder';
  /** The words may mean something else. */
  readonly isGuess?: boolean;
}

/** The name of a skill at the offset. */
export function referenceAt(file: EditedFile, offset: number): SkillReference | undefined {
  const { registry, source, skill } = file;
  const config = registry.configs.find(({ document }) => document?.source.path === source.path);
  const isHere = (place: Location): boolean =>
    spanContains(place.span, offset) && isSameFile(registry, place.source.path, source.path);
  const declaration = skill && declarationsOf(skill).find(isHere);
  if (declaration) return declaration;

  const written = (config ? namesInConfig(config) : skill ? namesIn(registry, skill) : []).find(isHere);
  const target = skillNamed(file, written?.text);
  if (written)
    return (
      target && {
        source: written.source,
        span: narrow(written.source, written.span, target.name),
        target,
        role: 'name',
      }
    );
  if (!skill) return undefined;
  const mentioned = wordsAround(source, offset).flatMap((word) => skillNamed(file, word) ?? []);
  return mentioned.flatMap((other) => proseReferences(skill, other)).find(isHere);
}

/** Its declarations first, and each place once. A name that likelier means a namesake is left out. */
export function referencesTo(registry: Registry, target: Skill): SkillReference[] {
  const scope = registry.rootOf(target)?.scope;
  const owners = registry.skills.filter((skill) => registry.rootOf(skill)?.scope === scope);
  const named = (mentions: readonly Mention[]): SkillReference[] =>
    mentions
      .filter(({ text }) => text === target.name || qualifiedNamesOf(registry, target).includes(text))
      .map(({ source, span }) => ({ source, span: narrow(source, span, target.name), target, role: 'name' }));
  const config = registry.configOf(target);
  const isMeantFrom = (folder: string): boolean =>
    isLikeliestMeant(target, registry.named(target.name), folder);
  const all: SkillReference[] = [
    ...declarationsOf(target),
    ...named([...calleesOf(target), ...ownTestFilesOf(registry, target).flatMap(({ mentions }) => mentions)]),
    ...owners
      .filter((owner) => owner.name !== target.name && isMeantFrom(owner.folder))
      .flatMap((owner) => named(namesIn(registry, owner))),
    ...named(namesInConfig(config)).filter(({ source }) => isMeantFrom(parentOf(source.path))),
    ...mentionsOf(registry, target).map((mention) => ({ ...mention, target })),
  ];
  const seen = new Set<string>();
  return all.filter(
    ({ source, span }) =>
      seen.size < seen.add(`${span.start} ${registry.workspace.realPath(source.path)}`).size,
  );
}

function declarationsOf(target: Skill): SkillReference[] {
  const { markdown, manifest } = target;
  const written = [
    markdown && mentionOf(markdown.source, nodeAt(markdown.frontmatter?.root, 'name')),
    manifest && mentionOf(manifest.source, nodeAt(manifest.root, 'id') ?? nodeAt(manifest.root, 'name')),
  ];
  return written.flatMap((name) =>
    name?.text === target.name ? [{ ...name, target, role: 'declaration' }] : [],
  );
}

/** Dependencies, workflow steps, the fallback and test files. */
function namesIn(registry: Registry, skill: Skill): Mention[] {
  return [...calleesOf(skill), ...testFilesOf(registry, skill).flatMap(({ mentions }) => mentions)];
}

function namesInConfig({ document }: Config): Mention[] {
  return document ? namesDescribedBy(CONFIG, document.source, document.root) : [];
}

/** The values and keys that a description marks as names of skills. */
function namesDescribedBy(spec: ValueSpec, source: SourceFile, node: DataNode | undefined): Mention[] {
  const { keys, item, refersTo } = spec;
  if (node?.kind === 'list') return node.items.flatMap((one) => namesDescribedBy(item ?? spec, source, one));
  if (refersTo === 'skill') return [mentionOf(source, node) ?? []].flat();
  return entriesOf(node).flatMap(({ key, keySpan, value }) => {
    const inner = keys?.find(({ name }) => name === key) ?? item;
    return [
      ...(refersTo === 'map-by-skill' ? [{ source, span: narrow(source, keySpan, key), text: key }] : []),
      ...(inner ? namesDescribedBy(inner, source, value) : []),
    ];
  });
}

function proseReferences(owner: Skill, target: Skill): SkillReference[] {
  return [owner.markdown?.source ?? [], owner.manifest?.source ?? []]
    .flat()
    .flatMap((source) =>
      proseMentions(owner, source, target).map((span) => ({ source, span, target, role: 'name' })),
    );
}

/** Chinese text has no space around a Latin name, so the word is also cut at a change of script. */
function wordsAround({ text }: SourceFile, offset: number): string[] {
  const [before, after] = [text.slice(Math.max(0, offset - 64), offset), text.slice(offset, offset + 64)];
  return [/[^\w-]/, /[^\p{L}\p{N}_-]/u].map((gap) => `${before.split(gap).at(-1)}${after.split(gap, 1)[0]}`);
}
