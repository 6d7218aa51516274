import { isInAny, isInside, joinPath, nameOf, parentOf, relativePath, selfAndParents } from '../base/paths';
import { configuredMatcherOf } from '../base/patterns';
import type { Workspace } from '../base/workspace';
import { nodesIn, stringOf } from '../formats/node';
import { hostFolderOf } from '../hosts/folders';
import { PLUGIN_FORMATS, readPluginManifest } from '../skill/plugins/formats';
import type { PluginManifest, PluginSearch, SkillFolder } from '../skill/plugins/plugin';
import { SKILL_FILE } from '../skill/read';
import type { Skill } from '../skill/skill';
import type { Config } from './config';
import type { ScannedFolder } from './discovery';
import { boundaryOf, type Root } from './roots';

// A sample is a fixture, a template, an example or an archived copy: it looks like a skill, but nobody installs it.

const FIXTURES = /^[_.]*(?:(?:\w+[-_])?fixtures?|test[-_]?data|snapshots)_*$/i;
/** These may also be the name of a category of real skills, or of a plugin. */
const ASIDES = /^[_.]*(?:tests?|spec|e2e|evals?|examples?|samples?|demos?|(?:skill[-_])?templates?)_*$/i;
const ARCHIVES = /^[_.]*(?:archived?|archives|attic|deprecated|retired|obsolete)(?:[-_]skills)?_*$/i;
/** skill-creator keeps a skill's earlier versions, and the files that its evals made, in `<name>-workspace`. */
const EVAL_WORKSPACE = /^(.+)-workspace$/;
const EVAL_RECORD = /^\/(?:iteration-\d|skill[-_](?:snapshot|baseline)|(?:snapshot|baseline)s?(?:\/|$))/;
const VERSION_FOLDER = /^\/(?:snapshot|baseline)/;
const BUNDLED = /^(?:assets|references?|resources|scripts)$/i;
const COLLECTIONS = /(?:^|[-_.])(?:skills|plugins|extensions)$/i;
const WEB_ROOT = /^(?:public|static|www|web|(?:web)?site|docs|\.well-known)$/i;
const TEMPLATE_WORD =
  /(?:^|[-_.])(?:template|skeleton|boilerplate|starter|scaffold|example|sample)s?(?:$|[-_.])/i;
const BARE_TEMPLATE = /^[_.]*(?:skill[-_])?(?:template|skeleton|boilerplate)(?:[-_]skill)?$/i;
const BLANK_NAME = /[{<[$]|^(?:(?:your|my)-skill$|(?:(?:your|my)-)?skill-name)/i;
/** A real skill may be called so too, but then its folder has the same name. */
const LIKELY_BLANK_NAME = /^(?:your|my)-|-here$/i;
const BLANK_DESCRIPTION =
  /^(?:\{\{|\$\{|[<[][^\]>]*[\]>]\W*$|todo:|tbd\b|replace (?:this|with|me)\b|(?:an? )?(?:brief |short |clear )?description of\b)/i;

/** The folder whose name suggests that all below it are samples. */
interface Mark {
  readonly at: string;
  readonly isSure: boolean;
}

/** The scanned folders that hold only samples. What the user names is never one, nor is a skill that is open. */
export function sampleFolders(
  { workspace, roots }: { workspace: Workspace; roots: readonly Root[] },
  visits: readonly ScannedFolder[],
  openFiles: readonly string[],
): Set<string> {
  const found = visits.flatMap(({ foundSkills }) => foundSkills).filter(({ skill }) => !skill.isLoose);
  const skills = new Map(found.map(({ skill }) => [skill.folder, skill]));
  const marks = new Map<string, Mark>();
  for (const { folder, config } of visits) {
    const mark = markOf(folder, roots, skills);
    const skill = skills.get(folder);
    const isOpen = openFiles.some((path) => path === skill?.file) && !isPage(skill, skills);
    if (mark && !isOpen && !includes(config, folder)) marks.set(folder, mark);
  }
  if (marks.size === 0) return new Set();

  const real = found.filter(({ skill }) => !markOf(skill.folder, roots, skills));
  const linked = new Set(real.map(({ realFolder }) => realFolder));
  const categorised = new Set(
    real
      .map(({ skill }) => parentOf(skill.folder))
      .filter((folder) => !COLLECTIONS.test(nameOf(folder)))
      .map(parentOf),
  );
  const manifests = visits
    .filter(({ folder }) => !marks.has(folder))
    .flatMap(({ manifestPaths = [] }) => manifestPaths)
    .flatMap((path) => readPluginManifest(workspace, boundaryOf({ roots }, path), path) ?? []);
  const shipped = manifests.flatMap(pathsIn);
  const isArchive = (at: string): boolean => ARCHIVES.test(nameOf(at)) && !skills.has(parentOf(at));
  const delivered = [...marks.values()].some(({ at }) => isArchive(at))
    ? skillFoldersOf({ workspace, manifests, opened: roots.map(({ path }) => path) })
    : [];
  const isSample = ([folder, { at, isSure }]: [string, Mark]): boolean => {
    const isShipped = shipped.some((path) => isInside(at, path) && isInside(path, folder));
    if (isShipped || linked.has(workspace.realPath(folder))) return false;
    // A plugin delivers what its host finds in it, whatever the folders are called.
    const delivers = (each: SkillFolder): boolean =>
      each.isRecursive ? isInside(each.folder, folder) : each.folder === folder;
    if (isArchive(at) && delivered.some(delivers)) return false;
    const isCategory = parentOf(folder) === at && categorised.has(parentOf(at));
    // In a project that has no other skills, the examples are the product.
    return isSure || (!isCategory && real.length > 0);
  };
  return new Set([...marks].filter(isSample).map(([folder]) => folder));
}

function markOf(
  folder: string,
  roots: readonly Root[],
  skills: ReadonlyMap<string, Skill>,
): Mark | undefined {
  const [root] = roots
    .filter(({ path }) => isInside(path, folder))
    .sort((a, b) => b.path.length - a.path.length);
  if (root?.scope !== 'project' || root.path === folder) return undefined;
  // Whoever names a folder of tests or examples wants all that is in it.
  const isNamed = root.path !== root.boundary && !skills.has(root.path);
  if (isNamed && [FIXTURES, ASIDES, ARCHIVES, EVAL_WORKSPACE].some((names) => names.test(nameOf(root.path))))
    return undefined;
  const evalWorkspace = evalWorkspaceAround(folder, root, skills);
  if (evalWorkspace) return { at: evalWorkspace, isSure: true };
  // A host loads what lies in its folder, whatever that is called. Only a stub inside a skill is still left out.
  const home = hostFolderOf(folder);
  const isStub = skills.get(folder)?.description === '' || hasBlanks(skills.get(folder));
  const way = [...selfAndParents(isStub ? folder : (home?.base ?? folder))].filter(
    ({ length }) => length > root.path.length,
  );
  let mark: Mark | undefined;
  for (const at of way.reverse()) {
    const [name, parent] = [nameOf(at), parentOf(at)];
    if (ARCHIVES.test(name) && !skills.has(at) && !isPluginFolder(at, folder)) return { at, isSure: true };
    const isFixture = FIXTURES.test(name);
    if (!isFixture && !ASIDES.test(name) && !BUNDLED.test(name)) continue;
    if (skills.has(parent)) {
      if (skills.get(at)?.name !== name) return { at, isSure: true };
    } else if (
      !skills.has(at) &&
      !hostFolderOf(at) &&
      (parent === root.boundary || !COLLECTIONS.test(nameOf(parent)))
    ) {
      if (isFixture) return { at, isSure: true };
      if (ASIDES.test(name)) mark ??= { at, isSure: false };
    }
  }
  if (isPage(skills.get(folder), skills)) return { at: folder, isSure: true };
  if (!home && isOverlay(skills.get(folder), skills)) return { at: parentOf(folder), isSure: true };
  return !home && isTemplate(skills.get(folder)) ? { at: folder, isSure: true } : mark;
}

/** A category such as `google-workspace` is none. */
function evalWorkspaceAround(
  folder: string,
  root: Root,
  skills: ReadonlyMap<string, Skill>,
): string | undefined {
  return [...selfAndParents(parentOf(folder))].find((at) => {
    const subject = at.length > root.path.length && EVAL_WORKSPACE.exec(nameOf(at))?.[1];
    if (!subject) return false;
    const below = folder.slice(at.length);
    if (EVAL_RECORD.test(below)) return true;
    const hasItsName = subject === skills.get(folder)?.name && !below.includes('/skills/');
    const isOriginal = (skill: Skill): boolean => skill.folderName === subject && !isInside(at, skill.folder);
    return (hasItsName || VERSION_FOLDER.test(below)) && [...skills.values()].some(isOriginal);
  });
}

/** As `plugins/archive`, whose skills are about archiving. */
function isPluginFolder(at: string, folder: string): boolean {
  return /^(?:plugins|extensions)$/.test(nameOf(parentOf(at))) && parentOf(folder) === `${at}/skills`;
}

/** A `skill.md` that is fetched from a web site or read as a page of another skill, and is not named after its folder. */
function isPage(skill: Skill | undefined, skills: ReadonlyMap<string, Skill>): boolean {
  if (!skill?.markdown || nameOf(skill.file) === SKILL_FILE) return false;
  const hasName = skill.fields.has('name');
  if (hasName && skill.name === skill.folderName) return false;
  const parent = parentOf(skill.folder);
  if (COLLECTIONS.test(nameOf(parent)) && parent !== skill.boundary) return false;
  // A site serves a whole skill from its root; a page without a name may lie at any depth.
  const folders = hasName ? [skill.folderName] : relativePath(skill.boundary, skill.folder).split('/');
  return folders.some((name) => WEB_ROOT.test(name)) || isInAny(skills, parent);
}

/** Text that a build lays over the skill of the same name. */
function isOverlay(skill: Skill | undefined, skills: ReadonlyMap<string, Skill>): boolean {
  return (
    skill !== undefined &&
    isFragment(skill) &&
    !COLLECTIONS.test(nameOf(parentOf(skill.folder))) &&
    [...skills.values()].some((other) => other.folderName === skill.folderName && !isFragment(other))
  );
}

/** It does not even try to have frontmatter. */
function isFragment({ markdown, manifest, source }: Skill): boolean {
  return !!markdown && !markdown.frontmatter && !manifest && !/^(name|description) *[:：]/m.test(source.text);
}

/** Blanks alone are not enough: in a folder of any other name, they are an unfinished skill's mistake. */
function isTemplate(skill: Skill | undefined): boolean {
  if (!skill) return false;
  const { folder, folderName, name, description } = skill;
  const isCalledSo = [folderName, nameOf(parentOf(folder))].some((each) => TEMPLATE_WORD.test(each));
  return (
    folderName.includes('{{') ||
    (isCalledSo && hasBlanks(skill)) ||
    (BARE_TEMPLATE.test(folderName) &&
      (description === '' || (name !== folderName && /^[_.]/.test(folderName))))
  );
}

function hasBlanks(skill: Skill | undefined): boolean {
  if (!skill) return false;
  const { name, folderName, description } = skill;
  return (
    BLANK_NAME.test(name) ||
    (name !== folderName && LIKELY_BLANK_NAME.test(name)) ||
    BLANK_DESCRIPTION.test(description)
  );
}

/** Whether an edit from one version to the other leaves the samples as they were. */
export function keepsSamples(before: Skill | undefined, after: Skill | undefined): boolean {
  const [was, is] = [before, after].map((skill) =>
    [
      isTemplate(skill),
      hasBlanks(skill),
      skill && isFragment(skill),
      skill?.description === '',
      skill?.name === skill?.folderName,
      skill?.fields.has('name'),
    ].join(),
  );
  return was === is;
}

/** Every path that a plugin's or a marketplace's manifest names. */
function pathsIn(manifest: PluginManifest): string[] {
  return [...nodesIn(manifest.document.root)]
    .flatMap((node) => stringOf(node) ?? [])
    .filter((text) => text.startsWith('./'))
    .map((text) => joinPath(manifest.folder, text));
}

function skillFoldersOf(search: PluginSearch): SkillFolder[] {
  const plugins = PLUGIN_FORMATS.flatMap((format) => format.pluginsIn(search));
  return plugins.filter(({ isDeclared }) => isDeclared).flatMap(({ skills }) => skills);
}

function includes(config: Config, folder: string): boolean {
  const { document } = config;
  if (!document || config.include.length === 0) return false;
  return configuredMatcherOf(config.include).ignores(
    `${relativePath(parentOf(document.source.path), folder)}/`,
  );
}
