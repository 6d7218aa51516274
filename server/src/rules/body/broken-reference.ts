import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../../hosts/folders';
import { SKILL_FILE } from '../../skill/read';
import type { SkillMarkdown } from '../../skill/skill';
import { resolveWithin } from '../../base/confined';
import { groupBy } from '../../base/group-by';
import { joinPath, nameOf, parentOf } from '../../base/paths';
import { derivedFrom } from '../../project/derived';
import { isLeftOut } from '../../project/skill-files';
import { DESCRIPTION, NAME, skillWith } from '../example';
import type { Fix, Severity } from '../finding';
import type { Safety } from '../fixes';
import { uncheckedFrom } from '../limits';
import { together } from '../repeats';
import type { Context, Problem, Rule } from '../rule';
import { sentences } from '../consequence';
import { existsIn, ownFileAtEndOf, portablePath } from '../shipping/places';
import { pathFix } from './correct-paths';
import { excusedAmong } from './excuses';
import { deadPathMessage, PathFinder, type Lookup } from './lookup';
import { correctedPath, foldersWith } from './moved-file';
import { deadPluginPathsInFile, deadPluginPathsInSkill } from './plugin-references';
import { isMeant, referencesIn, STANDARD_FOLDERS, type FileReference } from './references';
import { closestTo } from '../../formats/closest';

/** What is wrong with a reference. Those with one `cause` make one finding. */
interface Fault {
  readonly cause: string;
  readonly message: string;
  readonly severity?: Severity;
  /** The file exists in no spelling. */
  readonly isMissing?: boolean;
  /** The missing file or folder, if it lies outside the skill and so may be missed by others too. */
  readonly shared?: string;
  /** The start of the path as it is written, and as it should be. */
  readonly correction?: { readonly from: string; readonly to: string; readonly safety: Safety };
}

type Faulty = FileReference & { readonly fault: Fault };

const ON_ONE_MACHINE = /^(file:|[a-z]:[\\/]|\/(Users|home)\/)/i;
/** Such a skill names the files of the skills that it shows how to write. */
const TEACHES_SKILLS =
  /skills?-(?:creat|develop|writ|author|build|mak)|(?:creat|writ|author|build)\w*-(?:\w+-)?skills?$/;
/** If git ignores one of these, that is a mistake. Other ignored files are each user's settings or data. */
const SHIPPED = /\.\.|\breferences?\/|\.(?:py|sh|[cm]?[jt]s)$/i;
const CLIMB = /^(?:\.\.\/){2,}|^\.\.\/(?=[^/]+\/SKILL\.md$)/;
const MAX_REFERENCES = 2000;
const NEAR = 200;
const items = { 'pack-list/references/items.md': '- socks\n' };

export const brokenReference: Rule = {
  id: 'broken-reference',
  severity: 'warning',
  summary: 'A link or a script path is missing, in the wrong case, or outside the project.',
  explanation: `The model follows the body's links and runs its scripts. A path that differs only in case, or has
backslashes, works on some machines and fails on Linux; that has a safe fix. A file that lies elsewhere in the skill,
or in a sibling skill, is suggested.

Checked are Markdown links, paths into \`scripts/\`, \`references/\`, \`assets/\` and \`templates/\`, and paths after
\`\${CLAUDE_SKILL_DIR}\`; in a fenced block, only a script that a shell command runs. Links inside code, placeholders, examples,
hidden files, another skill's files, and files that the text creates or calls planned are left alone. A path that may mean
something else gets info: a bare one into a folder that the skill lacks or in a skill about writing skills, a script named in
passing or run in another folder, data that git ignores, and a link into a folder that the skill saves to.

In a plugin's skills, commands and agents, a script or a Markdown file after \`\${CLAUDE_PLUGIN_ROOT}\` is checked too,
unless it lies in a build folder.`,
  examples: [
    {
      bad: { ...items, ...skillWith([NAME, DESCRIPTION], 'Choose from [the items](References/Items.md).') },
      good: { ...items, ...skillWith([NAME, DESCRIPTION], 'Choose from [the items](references/items.md).') },
    },
  ],
  check(context) {
    const { markdown, folder, isLoose, entries } = context.skill;
    if (!markdown) return [];
    const finder = new PathFinder(context.registry.workspace, folder, isLoose ? undefined : entries);
    const all = referencesIn(markdown);
    const faulty = all.slice(0, MAX_REFERENCES).flatMap((reference) => {
      const fault = faultOf(context, finder, reference);
      return fault ? { ...reference, source: markdown.source, fault } : [];
    });
    const missing = faulty.filter(({ fault }) => fault.isMissing);
    const excused = new Set(excusedAmong(missing, markdown));
    const meant = faulty.filter((reference) => isMeant(markdown, reference));
    const beyond = all[MAX_REFERENCES];
    return [
      ...[...groupBy(meant, ({ fault }) => fault.cause).values()].flatMap((group) =>
        together(group, (first, others) => problemOf(markdown, [first, ...others], excused)),
      ),
      ...deadPluginPathsInSkill(context),
      ...(beyond ? [uncheckedFrom({ source: markdown.source, span: beyond.span }, MAX_REFERENCES)] : []),
    ];
  },
  checkFile: (file, { registry }) => deadPluginPathsInFile(file, registry),
};

function faultOf(context: Context, finder: PathFinder, reference: FileReference): Fault | undefined {
  const { skill, registry } = context;
  const { path } = reference;
  if (/^[/~]/.test(path) && !ON_ONE_MACHINE.test(path)) return undefined;
  const mayLeave = path.includes('..') || ON_ONE_MACHINE.test(path);
  const resolve = (): string | undefined =>
    resolveWithin(registry.workspace, skill.boundary, skill.folder, path);
  if (path.startsWith('file:') || (mayLeave && !resolve())) {
    const own = ON_ONE_MACHINE.test(path) && ownFileAtEndOf(context, path);
    if (own) {
      const to = portablePath(context, own);
      const wrong = l10n.t('{0} exists only on one machine, so it fails for everyone else.', path);
      const message = sentences(wrong, l10n.t('Write {0}.', to));
      return { cause: path, message, correction: { from: path, to, safety: 'unsafe' } };
    }
    const message = l10n.t(
      '{0} lies outside the project, so it is missing wherever the skill is installed. Copy it into the skill.',
      path,
    );
    return movedFile(context, path) ?? { cause: path, message };
  }
  const lookup = finder.find(path);
  if (!lookup.isFound) {
    const fault = missingFile(reference, lookup);
    if (!fault || existsInProject(context, path)) return undefined;
    if (belongsToNamedSibling(context, reference) || isOutput(context, reference)) return undefined;
    const mayBeExample = reference.kind === 'bundled' && !fault.correction && TEACHES_SKILLS.test(skill.name);
    const isLocal = !SHIPPED.test(path) && isLeftOut(registry, skill, withoutDot(path));
    if (mayBeExample || isLocal || existsBesideOriginal(context, path)) return { ...fault, severity: 'info' };
    const isUnexplained = !fault.correction && fault.severity === 'warning';
    return {
      ...fault,
      ...(isUnexplained && movedFile(context, path)),
      ...(path.startsWith('../') && { shared: joinPath(skill.folder, lookup.missing) }),
    };
  }
  if (lookup.spelling === path || lookup.spelling.normalize() === path.normalize()) return undefined;
  const isAmbiguous = lookup.isAmbiguous || isSpeltSoInProject(context, path);
  return {
    cause: path,
    message: l10n.t(
      'This is spelt {0} on disk, so the path fails on Linux. Write it that way.',
      lookup.spelling,
    ),
    correction: { from: path, to: lookup.spelling, safety: isAmbiguous ? 'unsafe' : 'safe' },
  };
}

function missingFile({ kind, path }: FileReference, lookup: Lookup & { isFound: false }): Fault | undefined {
  // `[text](url)` and `[runbook](wiki/runbook)` show what a link looks like.
  if (!/\.|\/$/.test(path) && !lookup.missing.includes('/')) return undefined;
  const isFolder = lookup.missing.length < path.length - 1;
  const meant = closestTo(nameOf(lookup.missing), lookup.beside);
  const to = meant && lookup.missing.replace(/[^/]*$/, () => meant);
  const corrected = to && to + path.slice(lookup.missing.length);
  // A bare path into a folder that the skill lacks may mean the user's project.
  const mayMeanProject = kind === 'bundled' && isFolder && !lookup.missing.includes('/') && !corrected;
  if (kind === 'bundled' && !STANDARD_FOLDERS.some((folder) => path.startsWith(folder)) && mayMeanProject)
    return undefined;
  return {
    // Links that climb to one folder, or to sibling skills, mostly break together, when the skill is moved.
    cause: (!corrected && CLIMB.exec(path)?.[0]) || withoutDot(lookup.missing),
    severity: mayMeanProject && !path.startsWith('references') ? 'info' : 'warning',
    isMissing: true,
    message: deadPathMessage(path, corrected),
    correction: to ? { from: lookup.missing, to, safety: 'unsafe' } : undefined,
  };
}

/** The file exists, elsewhere in the skill or in a sibling. Paths that need the same change make one finding. */
function movedFile({ skill, registry }: Context, path: string): Fault | undefined {
  const meant = correctedPath(registry, skill, skill.folder, path);
  if (!meant) return undefined;
  const [wrong, right] = [withoutDot(path).split(/(?<=\/)/), meant.split(/(?<=\/)/)];
  while (wrong.length > 1 && right.length > 1 && wrong.at(-1) === right.at(-1)) {
    wrong.pop();
    right.pop();
  }
  const [from, to] = [wrong.join(''), right.join('')];
  return {
    cause: `${from}\n${to}`,
    message: deadPathMessage(path, meant),
    correction: { from, to, safety: 'unsafe' },
  };
}

/** As in "the forecast skill's references/cities.md". */
function belongsToNamedSibling({ skill, registry }: Context, { kind, path, span }: FileReference): boolean {
  if (kind !== 'bundled' || skill.folder === skill.boundary || path.includes('..')) return false;
  const near = skill.source.text.slice(Math.max(0, span.start - NEAR), span.end + NEAR);
  const parent = parentOf(skill.folder);
  const [top = '', next = ''] = path.split(/[/\\]+/);
  const holders = holdersByEntry(registry, parent, top).get(next) ?? [];
  return holders.some(
    ({ name }) => near.includes(name) && registry.workspace.kindOf(joinPath(parent, name, path)),
  );
}

/** The folders in `parent`, by what their `child` folder holds. */
const holdersByEntry = derivedFrom('layout', (registry, parent: string, child: string) => {
  const held = foldersWith(registry, parent, child).flatMap((name) =>
    registry.workspace.list(joinPath(parent, name, child)).map((entry) => ({ name, entry })),
  );
  return groupBy(held, ({ entry }) => entry.name);
});

/** A file drawn in a tree of folders that lie outside the skill is one that the skill makes. */
function isOutput({ skill: { source } }: Context, { path }: FileReference): boolean {
  const drawn = source.text.indexOf(`── ${withoutDot(path)}`);
  if (drawn < 0) return false;
  const [start, end] = [source.text.lastIndexOf('```', drawn), source.text.indexOf('```', drawn)];
  return start >= 0 && !source.text.slice(start, end).includes(SKILL_FILE);
}

/** An agent works from the project's root, and skills share the files of the plugin or skill that holds them. */
function existsInProject(context: Context, path: string): boolean {
  const { folder, boundary } = context.skill;
  const parent = parentOf(folder);
  const outerSkill = context.registry.workspace.kindOf(joinPath(parent, SKILL_FILE)) ? parent : undefined;
  const roots = [boundary, hostFolderOf(folder)?.base, parentOf(parent), outerSkill];
  return (
    !path.startsWith('..') && roots.some((root) => root && root !== folder && existsIn(context, root, path))
  );
}

/** A SKILL.md that is a link was written for the folder that it leads to. */
function existsBesideOriginal(context: Context, path: string): boolean {
  const { skill, registry } = context;
  const original = parentOf(registry.workspace.realPath(skill.file));
  return original !== registry.workspace.realPath(skill.folder) && existsIn(context, original, path);
}

/** Asks the listings, since a file system that ignores case would find any spelling. */
function isSpeltSoInProject({ skill, registry: { workspace } }: Context, path: string): boolean {
  if (path.includes('..')) return false;
  const lookup = new PathFinder(workspace, skill.boundary).find(path);
  return lookup.isFound && lookup.spelling === path;
}

function withoutDot(path: string): string {
  return path.replace(/^\.[/\\]/, '');
}

function problemOf(
  markdown: SkillMarkdown,
  references: readonly [Faulty, ...Faulty[]],
  excused: ReadonlySet<FileReference>,
): Problem {
  const { source } = markdown;
  const [first, ...others] = references;
  const { message, correction } = first.fault;
  const severity = references.every((one) => excused.has(one)) ? 'info' : first.fault.severity;
  const causes = references.flatMap(({ fault }) => fault.shared ?? []);
  const fixes = (): Fix[] => {
    if (!correction) return [];
    const { from, to, safety } = correction;
    const changes = references.map((reference) => {
      const { path } = reference;
      const dot = path === withoutDot(path) ? '' : './';
      return { reference, path: dot + withoutDot(to) + withoutDot(path).slice(withoutDot(from).length) };
    });
    return [pathFix(l10n.t('Change to {0}', to), safety, markdown, changes)];
  };
  const related = others.map(({ span, path }) => ({ source, span, message: l10n.t('Also {0}', path) }));
  const isBuiltIntoVsCode = first.kind === 'link';
  return { source, span: first.span, message, severity, causes, related, fixes, isBuiltIntoVsCode };
}
