import { homedir } from 'node:os';
import * as l10n from '@vscode/l10n';
import { derivedFromText } from '../../base/derived';
import { matchesOnLines } from '../../base/line-matches';
import { isInside, joinPath, nameOf, parentOf, toCorePath } from '../../base/paths';
import { copyOf, type SourceFile, type Span } from '../../base/source';
import { hostFolderOf } from '../../hosts/folders';
import { pluginOf } from '../../project/plugins';
import { textFilesOf } from '../../project/skill-files';
import { isMarkdown, isScript } from '../../skill/contents/kinds';
import { SKILL_FILE } from '../../skill/read';
import type { SkillMarkdown } from '../../skill/skill';
import { referencesIn } from '../body/references';
import { isInCommand, lineNear } from '../body/surroundings';
import { isForOwnAgentOnly, sentences } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { replaceFix } from '../fixes';
import { isAmongTests } from '../places';
import { asOne } from '../repeats';
import type { Context, Problem, Rule } from '../rule';
import { instructionsOf } from './documents';
import { existsIn, ownFileAtEndOf, portablePath } from './places';

const HOME = /(?<![\w./~}-])(?:\/Users|\/home|[A-Z]:\\{1,2}Users)[/\\]+([\w.-]+)[/\\][\w./\\-]*/g;
/** Stand-ins, and the accounts of containers and hosted sandboxes. */
const NOBODYS_HOME =
  /user|you|name|example|^(.|me|x+|\.+|foo|dev|test|john|jane|alice|bob|shared|public|default|claude|ubuntu|node|runner|app|admin|linuxbrew|vscode|jovyan|oai|sandbox|agent|site|carol|charlie|dave|eve|joe|j?doe|demo|guest|developer|data(sets?)?|models?|weights|work(space)?|www|git|deploy|pi|oracle|hadoop|pictures|documents|desktop|downloads)$/i;
const SAMPLE_FILE =
  /[/\\](?:(?:test|foo|file|example|sample|demo|input)\d?\.\w+$|my[-_]?(?:project|app|repo|file)|path[/\\]+to\b|node_modules\b)/i;
/** A comment, printed text, a line of a log, or an example of what to write or to avoid. */
const QUOTED_BEFORE =
  /^\s*(#|\/\/|[*|]\s|\w*error:|at |(print\(f?|echo |console\.\w+\()("[^"]*|'[^']*)$)|\be\.g\.|\b(usage|example|such as|like|not|never|bad|wrong)\b|[❌✗]|例如/i;
const USER_FOLDER = /^(~|\$\{?HOME\}?)\/\.[\w/-]+\/skills\/$/;
const PATH_BEFORE = /(?:~|\$\{?\w+\}?|[\w.-]+)(?:\/[\w.-]+)*\/$/;
/** Reading for the maintainer, which the model can do without. */
const BACKGROUND =
  /(^|\/)(docs?\/|\.[\w-]+\/.*\.md$|(README|CLAUDE|AGENTS|CONTRIBUTING|CHANGELOG|LICENSE)\b)/;
/** It opens a file or a block. Any other string follows code on its line. */
const OPEN_DOCSTRING = /(?:^(?:#.*\n|\r?\n)*|:\r?\n\s*)r?"""(?![^]*""")/;
const MAX_DOCSTRING = 5000;
const PARENT_PATH = /(?<=^|[\s`"'(]|\}\/)(?:\.\.\/)+[\w./-]+\.[a-z]\w{0,4}\b/gm;

const script = { 'pack-list/scripts/weigh.py': 'print(23)\n' };
const running = (path: string): Record<string, string> => ({
  ...script,
  '.claude-plugin/plugin.json':
    '{ "name": "travel", "version": "1.0.0", "description": "Trips.", "skills": "./pack-list" }\n',
  ...skillWith([NAME, DESCRIPTION], `Run \`python3 ${path}\`.`),
});

export const installPath: Rule = {
  id: 'install-path',
  severity: 'warning',
  summary: 'A path works in the repository or for its author, but not once the skill is installed.',
  explanation: `An installer copies the skill's folder, or the plugin's, to a place of its own choosing. These paths then lead
nowhere:

- One into the author's home folder, in the body or a script. A stray script, outside \`scripts/\` and named nowhere, gets info.
- One to the skill's own file through \`~/.claude/skills\` or from the repository's root. Outside a plugin this gets info, as
  the skill may be meant for that one place. So does a path from the root that no command runs.
- One that leaves the plugin. One that leaves a skill that is in no plugin gets info, unless the skill lies in a host's folder
  and so is used where it is.

Each kind is reported once for a skill, with its other places.`,
  examples: [
    {
      bad: running('~/.claude/skills/pack-list/scripts/weigh.py'),
      good: running('${CLAUDE_SKILL_DIR}/scripts/weigh.py'),
    },
  ],
  check(context) {
    if (isForOwnAgentOnly(context) || context.skill.isLoose) return [];
    const documents = instructionsOf(context.registry, context.skill);
    return [
      ...asOne(homePaths(context, documents)),
      ...asOne(documents.flatMap((document) => fixedPlaces(context, document))),
      ...asOne(documents.flatMap((document) => leavingPaths(context, document))),
    ];
  },
};

function homePaths(context: Context, documents: readonly SkillMarkdown[]): Problem[] {
  const { skill, registry } = context;
  const scripts = textFilesOf(registry, skill).filter(
    (source) => isScript(source) && homesIn(source).length > 0 && !isAmongTests(skill, source.path),
  );
  const isOneOff = ({ path }: SourceFile): boolean => {
    if (path === skill.entryScript || isInside(`${skill.folder}/scripts`, path)) return false;
    const stem = nameOf(path).replace(/\.\w+$/, '');
    return !textFilesOf(registry, skill).some((other) => other.path !== path && other.text.includes(stem));
  };
  const isReported = (source: SourceFile, { start }: Span): boolean =>
    source === skill.markdown?.source &&
    referencesIn(skill.markdown).some(({ span }) => span.start === start);
  return [...documents.map(({ source }) => source), ...scripts].flatMap((source) =>
    homesIn(source)
      .filter(({ span }) => !isReported(source, span))
      .flatMap(({ span, path }): Problem | [] => {
        const own = ownFileAtEndOf(context, path);
        // Reference files quote logs and other people's machines.
        if (!own && source !== skill.source && !isScript(source)) return [];
        const message = l10n.t('{0} exists only on one machine, so it fails for everyone else.', path);
        if (own && !isScript(source)) return withOwnPath(context, { source, span, message }, own);
        const remedy = l10n.t('Use a relative path, or take it as an argument.');
        const severity = isScript(source) && isOneOff(source) ? 'info' : undefined;
        return { source, span, severity, message: sentences(message, remedy), causes: [path] };
      }),
  );
}

const homesIn = derivedFromText(({ text }: SourceFile) =>
  matchesOnLines(text, /\/home|Users/g, HOME).flatMap(({ 0: written, 1: user = '', index: start }) => {
    const path = written.replace(/\.+$/, '');
    // On Linux, accounts are in lower case, and any other name is a product's folder.
    if (SAMPLE_FILE.test(path) || NOBODYS_HOME.test(user) || /^\/home\/[A-Z]/.test(path)) return [];
    if (QUOTED_BEFORE.test(text.slice(lineNear(text, start).start, start))) return [];
    if (OPEN_DOCSTRING.test(text.slice(Math.max(0, start - MAX_DOCSTRING), start))) return [];
    return { path, span: { start, end: start + path.length } };
  }),
);

/** Paths that reach the skill's own files by way of the place where it is thought to lie. */
function fixedPlaces(context: Context, document: SkillMarkdown): Problem[] {
  const { skill, registry } = context;
  const { source } = document;
  return pathsThrough(source, skill.folderName).flatMap(({ span, prefix, own }) => {
    if (!existsIn(context, skill.folder, own)) return [];
    const isPlugin = pluginOf(registry, skill) !== undefined;
    const isFromProject = !/^[~$]|\.\./.test(prefix) && /(^|\/)skills\//.test(prefix);
    // A skill in a host's folder is used where it lies.
    const base = isPlugin ? undefined : hostFolderOf(skill.folder)?.base;
    const isWrong = USER_FOLDER.test(prefix) ? base !== toCorePath(homedir()) : isFromProject && !base;
    if (!isWrong) return [];
    const message = isPlugin
      ? l10n.t('A plugin is not installed under {0}, so this path leads nowhere for its users.', prefix)
      : l10n.t('This path works only where the skill is installed under {0}.', prefix);
    // The model finds a file to read from the plugin's root, but a shell does not.
    const isFound = isFromProject && (isMarkdown(own) || !isInCommand(document, span));
    const isHarmful = isPlugin && source === skill.source && !isFound;
    return [withOwnPath(context, { source, span, message, severity: isHarmful ? 'warning' : 'info' }, own)];
  });
}

const pathsThrough = derivedFromText(({ text }: SourceFile, folderName: string) => {
  const paths: { span: Span; prefix: string; own: string }[] = [];
  const lead = `/${folderName}/`;
  for (let at = text.indexOf(lead); at >= 0; at = text.indexOf(lead, at + 1)) {
    const before = text.slice(Math.max(lineNear(text, at).start, at - 200), at + 1);
    const prefix = PATH_BEFORE.exec(before)?.[0];
    const own = /^[\w./-]*\.[a-z]\w{0,4}\b/i.exec(text.slice(at + lead.length, at + 300))?.[0];
    if (!prefix || !own || own === SKILL_FILE) continue;
    const lineStart = before.slice(0, -prefix.length);
    // The end of a longer path or an address, a way to install the skill, or one of several places to try.
    if (/[/:>}*]$|\b(cp|ln|mv|git|curl|find|or)\b|\|\|/.test(lineStart)) continue;
    const span = { start: at + 1 - prefix.length, end: at + lead.length + own.length };
    paths.push({ prefix: copyOf(prefix), own: copyOf(own), span });
  }
  return paths;
});

function withOwnPath(context: Context, problem: Problem, own: string): Problem {
  // No variable is filled in outside the skill's own file.
  const meant = problem.source === context.skill.source ? portablePath(context, own) : own;
  return {
    ...problem,
    message: sentences(problem.message, l10n.t('Write {0}.', meant)),
    fixes: () => [replaceFix(problem, meant)],
  };
}

function leavingPaths(context: Context, document: SkillMarkdown): Problem[] {
  const { skill, registry } = context;
  const { source } = document;
  const folder = parentOf(source.path);
  return parentPathsIn(document).flatMap(({ path, span }): Problem[] => {
    const plugin = pluginOf(registry, skill)?.folder;
    // What reaches the user: the plugin, the project whose host folder holds the skill, or the skill alone.
    const unpackaged = hostFolderOf(skill.folder) ? skill.boundary : skill.folder;
    const shipped = plugin && isInside(plugin, skill.folder) ? plugin : unpackaged;
    const target = joinPath(folder, path);
    // A link to another skill is a "see also", which loses little.
    if (isInside(shipped, target) || nameOf(target) === SKILL_FILE || !existsIn(context, folder, path))
      return [];
    const message = plugin
      ? l10n.t(
          '{0} lies outside the plugin, so it is missing once that is installed. Move it into the plugin.',
          path,
        )
      : l10n.t(
          '{0} lies outside the skill, so it is missing where the skill is installed alone. Copy it into the skill.',
          path,
        );
    return [{ source, span, message, severity: plugin && !BACKGROUND.test(path) ? 'warning' : 'info' }];
  });
}

const parentPathsIn = derivedFromText(({ source: { text }, bodyStart }: SkillMarkdown) =>
  matchesOnLines(text, /\.\.\//g, PARENT_PATH)
    .filter(({ index }) => index >= bodyStart)
    .map(({ 0: path, index: start }) => ({ path, span: { start, end: start + path.length } })),
);
