import { changedFiles, writeFiles } from '../../api/changes';
import { foldersForNewSkill, newSkill, type SkillPlan } from '../../api/editing';
import { skillMeant } from '../../api/named-skill';
import type { Project } from '../../api/project';
import { draftSkill } from '../../api/tuning';
import { disk } from '../../base/disk';
import { UserError } from '../../base/faults';
import { childPath, isInside, parentOf, toCorePath } from '../../base/paths';
import { chatEnginesFrom, type ModelOptions } from '../model-options';
import { displayPath, select } from '../selection';
import { print, printable } from '../terminal';

export interface NewFlags extends ModelOptions, Partial<Omit<SkillPlan, 'name'>> {
  readonly in?: string;
  readonly format: 'text' | 'json';
}

export async function runNew(given: string | undefined, flags: NewFlags): Promise<void> {
  const shape = shapeOf(flags);
  const { project, folder } = placeOf(flags.in);
  const steps = flags.steps?.map((step) => stepName(project, step));
  const draft =
    given === undefined ? await draftFor(project, flags) : { name: given, description: undefined };
  const { name } = draft;
  const { description = draft.description, query, script } = flags;
  const created = changedFiles(newSkill(project, folder, { shape, name, description, query, script, steps }));
  // A folder that the user named may be a link to anywhere.
  writeFiles(
    created,
    flags.in === undefined ? [toCorePath('.'), ...project.skills.map(({ boundary }) => boundary)] : [folder],
  );

  const home = displayPath(childPath(folder, name));
  const files = created.map(({ path }) => displayPath(path));
  const next = `Write its ${description?.trim() ? '' : 'description and '}instructions in SKILL.md, then run: skilldesk check ${/\s/.test(home) ? `"${home}"` : home}`;
  const untested = query?.trim()
    ? []
    : [
        'Without --query it has no routing test. In tests/skilltest.yaml, put "- query: A REQUEST" under "routing:".',
      ];
  print(
    flags.format === 'json'
      ? JSON.stringify({ name, shape, folder: home, files }, null, 2)
      : [...files.map((file) => `Created ${file}`), ...untested, next].map(printable).join('\n'),
  );
}

function shapeOf({ shape, script, steps }: NewFlags): SkillPlan['shape'] {
  const implied = steps ? 'composite' : script && 'executable';
  if (shape && implied && shape !== implied)
    throw new UserError(
      `${steps ? '--steps' : '--script'} needs --shape ${implied}. Change or remove one of them.`,
    );
  return shape ?? implied ?? 'instruction';
}

/** The folder for the new skill's own, and the project whose names and settings count there. */
function placeOf(written: string | undefined): { project: Project; folder: string } {
  const cwd = toCorePath('.');
  if (written === undefined) {
    const project = select([]);
    // Run inside a skill, it makes a sibling.
    const isInSkill = project.skills.some(({ folder, isLoose }) => folder === cwd && !isLoose);
    if (isInSkill) return { project, folder: parentOf(cwd) };
    return { project, folder: foldersForNewSkill(project)[0]?.folder ?? cwd };
  }
  const folder = toCorePath(written);
  const kind = disk.kindOf(folder);
  if (kind === 'file') throw new UserError(`"${written}" is a file. Give --in a folder.`);
  return { project: select(kind && !isInside(cwd, folder) ? [folder] : []), folder };
}

function stepName(project: Project, written: string): string {
  const { name, shape } = skillMeant(project, written, process.cwd());
  if (shape !== 'instruction') return name;
  throw new UserError(`"${name}" has no script, so a workflow cannot call it. Take it out of --steps.`);
}

async function draftFor(project: Project, flags: NewFlags): ReturnType<typeof draftSkill> {
  if (!flags.query?.trim())
    throw new UserError(
      'Give the skill a name, as in "skilldesk new fill-pdf-form", or a --query for a model to name it from.',
    );
  return draftSkill(project, flags.query, { engines: await chatEnginesFrom(flags, 'A skill with no name') });
}
