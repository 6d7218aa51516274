import { isJsonObject, valueOf } from '../formats/node';
import { parseData } from '../formats/parse';
import type { Skill } from '../skill/skill';
import { isInside, selfAndParents } from '../base/paths';
import type { SourceFile } from '../base/source';
import type { Workspace } from '../base/workspace';

// A missing dependency is the machine's fault if the skill declares it, and otherwise the skill's.

/** A script or test file, and where it runs. */
export interface Program {
  readonly workspace: Workspace;
  readonly skill: Skill;
  readonly file: string;
  readonly interpreter?: string;
}

const PYTHON_LISTS =
  /^(.*requirements.*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|(uv|poetry)\.lock)$/;
// A name that starts a line or a string, and is followed by nothing but a version, extras or a marker.
const REQUIREMENT = /(?:^[ \t-]*|["'])([a-z\d][\w.-]*)(?=[ \t]*(?:$|["'<>=!~[;@(#\\]))/gim;
const INLINE_METADATA = /^# \/\/\/ script\r?\n[^]*?^# \/\/\//m;
const INSTALL_COMMAND =
  /\b(?:pip3?|uv|conda|poetry|npm|pnpm|yarn|apt(?:-get)?|brew) (?:install|add|i) ([^\n`]*)/g;
// The test runner, and the parts of the standard library that some installations lack.
const COMES_WITH_PYTHON = /^(pytest|tomllib|zoneinfo|_?tkinter|_(sqlite3|ssl|lzma|bz2|ctypes|curses))$/;

/** Packages whose module is not named after them. */
const PACKAGE_OF_MODULE = new Map([
  ['attr', 'attrs'],
  ['bio', 'biopython'],
  ['bs4', 'beautifulsoup4'],
  ['crypto', 'pycryptodome'],
  ['cv2', 'opencv'],
  ['fitz', 'pymupdf'],
  ['git', 'gitpython'],
  ['googleapiclient', 'google-api-python-client'],
  ['mysqldb', 'mysqlclient'],
  ['pil', 'pillow'],
  ['pkg-resources', 'setuptools'],
  ['skimage', 'scikit-image'],
  ['sklearn', 'scikit-learn'],
]);

/** `module` is dotted when its parent was found: then only a package of that longer name can supply it. */
export function declaresPythonModule(program: Program, module: string): boolean {
  if (COMES_WITH_PYTHON.test(module)) return true;
  const inline = INLINE_METADATA.exec(program.workspace.read(program.file)?.text ?? '')?.[0] ?? '';
  const lists = [inline, ...filesAround(program, PYTHON_LISTS).map(({ text }) => text.replace(/#.*/g, ''))];
  const listed = lists.flatMap((text) => [...text.matchAll(REQUIREMENT)].map(([, name = '']) => name));
  const normal = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');
  const name = PACKAGE_OF_MODULE.get(normal(module)) ?? normal(module);
  const spellings = [name, `py${name}`, `python-${name}`];
  return [...listed, ...namedInSkill(program.skill)]
    .map(normal)
    .some((declared) => spellings.some((spelling) => `${declared}-`.startsWith(`${spelling}-`)));
}

/** False for a wrong path into a package that is installed. */
export function lacksDeclaredPackage(program: Program, specifier: string): boolean {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const { workspace, skill } = program;
  if (foldersAround(program).some((folder) => workspace.kindOf(`${folder}/node_modules/${name}`)))
    return false;
  const listed = filesAround(program, /^package\.json$/).flatMap((source) => {
    const { root } = parseData(source);
    return Object.entries((root && valueOf(root)) ?? {}).flatMap(([key, packages]) =>
      /dependencies$/i.test(key) && isJsonObject(packages) ? Object.keys(packages) : [],
    );
  });
  return [...listed, ...namedInSkill(skill)].includes(name);
}

export function declaresCommand({ skill }: Program, command: string): boolean {
  return /^(python3?|node)$/.test(command) || namedInSkill(skill).includes(command);
}

/** The words of `dependencies`, of `compatibility`, and of the install commands in the instructions. */
function namedInSkill({ dependencies, fields, source }: Skill): string[] {
  const compatibility = fields.get('compatibility')?.value;
  const texts = [
    ...dependencies.map(({ text }) => text).filter((text) => !/^(skill|config):/.test(text)),
    compatibility ? JSON.stringify(valueOf(compatibility)) : '',
    ...[...source.text.matchAll(INSTALL_COMMAND)].map(([, packages]) => packages),
  ];
  const words = texts.join(' ').match(/(@[\w.-]+\/)?\w([\w.-]*\w)?/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** The nearest `requirements.txt`, from the script's folder upwards. */
export function requirementsFileOf(program: Program): string | undefined {
  return filesAround(program, /^requirements\.txt$/)[0]?.path;
}

function filesAround(program: Program, names: RegExp): SourceFile[] {
  const { workspace } = program;
  return foldersAround(program).flatMap((folder) =>
    workspace
      .list(folder)
      .flatMap(({ name }) => (names.test(name) && workspace.read(`${folder}/${name}`)) || []),
  );
}

function foldersAround({ skill, file }: Program): string[] {
  const folders = new Set([`${skill.folder}/scripts`, ...[...selfAndParents(file)].slice(1)]);
  return [...folders].filter((folder) => isInside(skill.boundary, folder) || isInside(skill.folder, folder));
}
