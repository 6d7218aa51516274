import { readWithin, resolveWithin } from '../base/confined';
import { childPath, nameOf, parentOf } from '../base/paths';
import { legibleText, sourceFrom, textAt, type SourceFile } from '../base/source';
import type { FolderEntry, Workspace } from '../base/workspace';
import { contractsIn, contractsInBody } from './contract';
import { entryOf, nodeAt, stringOf } from '../formats/node';
import { ENTRY_SCRIPTS, nestedEntryScript, SCRIPT_ENDINGS } from './entry-script';
import { examplesIn, isFalse, mentionIn, mentionsIn, mergeFields } from './fields';
import { bodyStartOf, readFrontmatter } from './frontmatter';
import { readDefinition, readManifest } from './manifest';
import { narrow } from './mention';
import type { Field, Mention, Skill, SkillMarkdown } from './skill';
import { readWorkflow } from './workflow';

export const SKILL_FILE = 'SKILL.md';
export const MANIFEST_FILE = 'manifest.json';
/** Codex's settings, from the skill's folder. */
export const OPENAI_SETTINGS = 'agents/openai.yaml';
export const WORKFLOW_FILES = ['workflow.yaml', 'workflow.yml'];

type SkillFiles = Pick<Skill, 'source' | 'markdown' | 'entries'> &
  Partial<Pick<Skill, 'manifest' | 'workflow' | 'entryScript' | 'isLoose'>>;

/** Undefined when the folder holds no skill. `entries` saves listing it again. */
export function readSkill(
  workspace: Workspace,
  folder: string,
  boundary: string,
  entries: readonly FolderEntry[] = workspace.list(folder),
): Skill | undefined {
  const names = entries.filter((entry) => entry.kind === 'file').map((entry) => entry.name);
  const read = (name: string | undefined): SourceFile | undefined => {
    if (name === undefined) return undefined;
    const path = childPath(folder, name);
    const isLink = entries.some((entry) => entry.isLink && entry.name === name);
    return isLink ? readWithin(workspace, boundary, folder, path) : workspace.read(path);
  };

  const markdownName = names.includes(SKILL_FILE)
    ? SKILL_FILE
    : (names.find(isMisspeltSkillFile) ?? misnamedSkillFile(folder, names));
  let markdown = readMarkdown(read(markdownName));
  // Plenty of projects have a `skill.md` that is only a page about skills.
  if (markdown && markdownName !== SKILL_FILE && !looksLikeSkill(markdown)) markdown = undefined;
  const manifestSource = read(names.find((name) => name === MANIFEST_FILE));
  const definitionName = markdown
    ? undefined
    : names.find((name) => ['skill.json', `${nameOf(folder)}.json`].includes(name));
  const manifest = manifestSource
    ? readManifest(manifestSource, markdown !== undefined)
    : readDefinition(read(definitionName));
  const source = markdown?.source ?? manifest?.source;
  if (!source) return undefined;

  const workflowSource = read(WORKFLOW_FILES.find((name) => names.includes(name)));
  const workflow = workflowSource && readWorkflow(workflowSource);
  const script = ENTRY_SCRIPTS.find((name) => names.includes(name));
  const entryScript = script
    ? childPath(folder, script)
    : definitionName && scriptBeside(workspace, source.path);
  const skill = assemble(workspace, boundary, { source, markdown, manifest, workflow, entryScript, entries });
  const nested = entryScript || workflow ? undefined : nestedEntryScript(workspace, skill);
  return nested ? { ...skill, shape: 'executable', entryScript: nested } : skill;
}

/** Whether the skill is a JSON file of its own name, rather than a `SKILL.md` or a `manifest.json`. */
export function isDefinition({ markdown, file }: Skill): boolean {
  return !markdown && nameOf(file) !== MANIFEST_FILE;
}

/** `name.py`, `name.js` or `name.sh` beside `name.json`. */
function scriptBeside(workspace: Workspace, path: string): string | undefined {
  return SCRIPT_ENDINGS.map((ending) => path.replace(/\.json$/, ending)).find(
    (script) => workspace.kindOf(script) === 'file',
  );
}

/** A standalone `name.json`, or a `name.md` straight in a host's skills folder, which its author took for a skill. */
export function readLooseSkill(workspace: Workspace, path: string, boundary: string): Skill | undefined {
  const source = readWithin(workspace, boundary, parentOf(path), path);
  if (path.endsWith('.json')) {
    const manifest = readDefinition(source);
    if (!manifest) return undefined;
    const files = { source: manifest.source, manifest, entryScript: scriptBeside(workspace, path) };
    return assemble(workspace, boundary, { ...files, markdown: undefined, entries: [], isLoose: true });
  }
  const markdown = readMarkdown(source);
  if (!markdown || !looksLikeSkill(markdown) || /^readme\b/i.test(nameOf(path))) return undefined;
  return assemble(workspace, boundary, { source: markdown.source, markdown, entries: [], isLoose: true });
}

/** A plugin's command, which a host lists like a skill. The plugin names it, and may describe it. */
export function readCommand(
  workspace: Workspace,
  boundary: string,
  source: SourceFile,
  name: string,
  description?: string,
): Skill {
  const skill = assemble(workspace, boundary, {
    source,
    markdown: readMarkdown(source),
    entries: [],
    isLoose: true,
  });
  return { ...skill, name, folderName: name, description: description ?? skill.description };
}

export function isMisspeltSkillFile(name: string): boolean {
  return /^skills?(\.md)?\.(md|markdown|txt)$/i.test(name);
}

/** In a host's folder, an author may have named the file after the skill, or written it as a README. */
function misnamedSkillFile(folder: string, names: readonly string[]): string | undefined {
  if (!/\/\.[^/]+\/skills\/[^/]+$/.test(folder)) return undefined;
  const own = nameOf(folder).toLowerCase();
  const likely = [`${own}.md`, `${own}.skill.md`, 'readme.md'];
  return likely.flatMap((wanted) => names.filter((name) => name.toLowerCase() === wanted))[0];
}

function readMarkdown(source: SourceFile | undefined): SkillMarkdown | undefined {
  if (!source) return undefined;
  const frontmatter = readFrontmatter(source);
  return { source, frontmatter, bodyStart: bodyStartOf(frontmatter) };
}

function looksLikeSkill({ source, frontmatter: written }: SkillMarkdown): boolean {
  const text = legibleText(source);
  const frontmatter = text === source.text ? written : readFrontmatter(sourceFrom('', text));
  const has = (key: string): boolean => entryOf(frontmatter?.root, key) !== undefined;
  return has('description') && (has('name') || !has('title'));
}

function assemble(workspace: Workspace, boundary: string, files: SkillFiles): Skill {
  const { source, markdown, manifest, workflow, entryScript, entries, isLoose = false } = files;
  const folder = parentOf(source.path);
  const folderName = isLoose ? nameOf(source.path).replace(/\.(md|json)$/i, '') : nameOf(folder);
  const fields = mergeFields(markdown?.frontmatter, manifest);
  const texts = (key: string): string[] => mentionsIn(fields.get(key)).map((mention) => mention.text);
  const readPointed = (written: string): SourceFile | undefined => {
    const path = resolveWithin(workspace, boundary, folder, written);
    return path === undefined ? undefined : workspace.read(path);
  };
  const contracts = [
    ...contractsIn(manifest, 'manifest', readPointed),
    ...contractsIn(markdown?.frontmatter, 'frontmatter', readPointed),
    ...contractsInBody(markdown),
  ];
  const parameters = contracts.find((contract) => contract.role === 'parameters');
  const dependencies = mentionsIn(fields.get('dependencies'));
  return {
    file: source.path,
    source,
    folder,
    folderName,
    isLoose,
    boundary,
    entries,
    shape: workflow ? 'composite' : parameters || entryScript ? 'executable' : 'instruction',
    markdown,
    manifest,
    workflow,
    entryScript,
    fields,
    name: mentionIn(fields.get('name'))?.text ?? folderName,
    title: entryOf(manifest?.root, 'id') && stringOf(nodeAt(manifest?.root, 'name')),
    description: descriptionIn(fields.get('description')),
    version: mentionIn(fields.get('version')) ?? mentionIn(fields.get('metadata'), 'version'),
    group: mentionIn(fields.get('group'))?.text,
    enabled: !isFalse(mentionIn(fields.get('enabled'))?.text),
    usage: texts('usage'),
    disallowed: texts('disallowed'),
    examples: examplesIn(fields.get('examples')),
    permissions: mentionsIn(fields.get('permissions')),
    dependencies,
    needs: [
      ...dependencies.flatMap(skillNamedBy),
      ...(workflow?.steps.flatMap((step) => step.skill ?? []) ?? []),
    ],
    contracts,
    parameters: parameters?.schema,
    outputSchema: contracts.find((contract) => contract.role === 'output')?.schema,
  };
}

function descriptionIn(field: Field | undefined): string {
  // `[Draft]` is a list to YAML but text to its author.
  if (field && field.value.kind !== 'scalar' && field.value.flow)
    return textAt(field.source, field.value.span);
  return mentionIn(field)?.text ?? '';
}

function skillNamedBy({ source, span, text }: Mention): Mention[] {
  const name = /^skill\s*[:：]\s*([^@\s]+)/.exec(text)?.[1];
  return name ? [{ source, span: narrow(source, span, name), text: name }] : [];
}
