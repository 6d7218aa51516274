import fs from 'node:fs';
import * as l10n from '@vscode/l10n';
import { leadsOutside } from '../base/confined';
import { messageOf, UserError } from '../base/faults';
import { childPath, nameOf, parentOf, relativePath } from '../base/paths';
import { positionAt } from '../base/source';
import { writeSafely } from '../base/write';
import { zipOf, type ZipEntry } from '../base/zip';
import { loadAs } from '../hosts/load';
import { claudeApi, UPLOAD_LIMITS } from '../hosts/profiles/claude-api';
import { describeAbsence } from '../hosts/sentences';
import type { Registry } from '../project/registry';
import { filesBelow } from '../project/skill-files';
import { Checker } from '../rules/checker';
import type { Finding } from '../rules/finding';
import { SKILL_FILE } from '../skill/read';
import type { Skill } from '../skill/skill';
import { openProject } from './project';

/** Of no use to the model, or private. Matched against a path from the skill's folder. */
const NEVER_PACKED =
  /^evals\/|(^|\/)(\.git|\.DS_Store|Thumbs\.db|\.env(\.(?![^/]*(example|sample|template|dist))[^/]+)?|[^/]*\.pyc)$/;
/** What these report goes into the zip, though the upload takes it. */
const WARNED_OF = ['secret-in-file', 'secret-in-description', 'broken-reference', 'install-path'];

interface PackOptions {
  /** The absolute folder that relative paths start from. */
  readonly cwd: string;
  /** An absolute path. By default, the skill's name with `.zip` in `cwd`. */
  readonly output?: string;
  /** Only checks, and writes nothing. */
  readonly isDryRun?: boolean;
}

export interface PackResult {
  readonly skill: string;
  /** Undefined when the skill was refused, and nothing was written. */
  readonly zip?: string;
  readonly refusals: readonly string[];
  readonly warnings: readonly string[];
  /** From the skill's folder, like `leftOut`. */
  readonly files: readonly string[];
  readonly leftOut: readonly string[];
}

/** Writes one skill, as it is on disk, to a zip for upload, unless the upload would refuse it. */
export async function pack(path: string, { cwd, output, isDryRun }: PackOptions): Promise<PackResult> {
  const { registry, skills, paths } = openProject([path], { cwd, hosts: [claudeApi.id] });
  const skill =
    skills.find(({ folder }) => paths.includes(folder)) ?? (skills.length === 1 ? skills[0] : undefined);
  if (!skill) {
    throw new UserError(
      skills.length === 0
        ? l10n.t('There is no skill in "{0}". Name a folder that holds a SKILL.md.', path)
        : l10n.t('"{0}" holds {1} skills, and a zip holds one. Name the folder of one.', path, skills.length),
    );
  }
  const zip = output ?? childPath(cwd, `${skill.name}.zip`);
  if (!/\.(zip|skill)$/i.test(zip))
    throw new UserError(l10n.t('"{0}" does not end in .zip or .skill. Choose another name.', zip));
  const local = (file: string): string => relativePath(skill.folder, file);
  const contents = contentsOf(registry, skill, skill.folder);
  const isPacked = (file: string): boolean =>
    file !== zip && local(file) !== `${skill.name}.zip` && !NEVER_PACKED.test(local(file));
  const files = contents.files.filter(isPacked).sort();
  const leftOut = [...contents.leftOut, ...contents.files.filter((file) => !isPacked(file))];
  const findings = new Checker(registry).checkSkill(skill);
  const say = ({ source, span, message }: Finding): string =>
    `${local(source.path)}:${positionAt(source, span.start).line + 1}: ${message}`;
  const refusals = [
    ...frontmatterRefusals(
      skill,
      findings.filter(({ severity, source }) => severity === 'error' && source === skill.source).map(say),
    ),
    ...contents.strayLinks
      .filter(isPacked)
      .map((link) =>
        l10n.t(
          '{0} is a link that is broken, circular or points outside the project. Replace it with a copy.',
          local(link),
        ),
      ),
    ...fileRefusals(skill, files),
  ];
  const result = {
    skill: skill.name,
    refusals,
    warnings: findings
      .filter(({ rule, source }) => WARNED_OF.includes(rule) && files.includes(source.path))
      .map(say),
    files: files.map(local),
    leftOut: leftOut.map(local).sort(),
  };
  if (refusals.length > 0 || isDryRun) return result;
  writeSafely(zip, await zipOf(files.map((file) => entryOf(registry, file, `${skill.name}/${local(file)}`))));
  return { ...result, zip };
}

interface Contents {
  readonly files: readonly string[];
  readonly leftOut: readonly string[];
  readonly strayLinks: readonly string[];
}

/** A link within the project is packed as a copy of its target. `above` holds the real folders on the way here. */
function contentsOf(
  registry: Registry,
  skill: Skill,
  folder: string,
  above: readonly string[] = [],
): Contents {
  const { workspace } = registry;
  const real = workspace.realPath(folder);
  if (above.includes(real)) return { files: [], leftOut: [], strayLinks: [folder] };
  const { files, nested, links, leftOut } = filesBelow(registry, skill.boundary, folder);
  const isStray = (link: string): boolean =>
    !fs.existsSync(link) || leadsOutside(workspace, skill.boundary, skill.folder, link);
  const linked = (kind: string): string[] =>
    links.filter((link) => !isStray(link) && workspace.kindOf(link) === kind);
  const parts = [
    { files: [...files, ...linked('file')], leftOut, strayLinks: links.filter(isStray) },
    ...[...nested.map(parentOf), ...linked('folder')].map((inner) =>
      contentsOf(registry, skill, inner, [...above, real]),
    ),
  ];
  return {
    files: parts.flatMap((part) => part.files),
    leftOut: parts.flatMap((part) => part.leftOut),
    strayLinks: parts.flatMap((part) => part.strayLinks),
  };
}

/** The host decides, so silencing a rule changes nothing here. The errors only say more, and where. */
function frontmatterRefusals(skill: Skill, errors: readonly string[]): readonly string[] {
  const status = loadAs(skill, claudeApi.id);
  if (status.status === 'loaded') return [];
  return errors.length > 0 ? errors : [describeAbsence(claudeApi.id, status)];
}

function* fileRefusals(skill: Skill, files: readonly string[]): Generator<string> {
  for (const file of files.filter(
    (each) => each !== skill.file && nameOf(each).toLowerCase() === SKILL_FILE.toLowerCase(),
  ))
    yield l10n.t(
      '{0} is a second SKILL.md, and an upload takes only one. Rename it.',
      relativePath(skill.folder, file),
    );
  if (files.length > UPLOAD_LIMITS.files)
    yield l10n.t(
      'The skill has {0} files, and an upload takes at most {1}. Merge or remove some.',
      files.length,
      UPLOAD_LIMITS.files,
    );
  const bytes = files.reduce((sum, file) => sum + fs.statSync(file).size, 0);
  if (bytes > UPLOAD_LIMITS.megabytes * 2 ** 20)
    yield l10n.t(
      'The files come to {0} MB, and an upload takes at most {1} MB. Remove the largest.',
      Math.ceil(bytes / 2 ** 20),
      UPLOAD_LIMITS.megabytes,
    );
}

function entryOf({ workspace }: Registry, file: string, name: string): ZipEntry {
  try {
    return { name, bytes: fs.readFileSync(file), isExecutable: workspace.isExecutable?.(file) ?? false };
  } catch (error) {
    throw new UserError(l10n.t('"{0}" cannot be read, so nothing was packed: {1}', file, messageOf(error)));
  }
}
