import assert from 'node:assert/strict';
import { HOSTS } from '../../server/src/hosts/profiles';
import { catalogOf, renderListing } from '../../server/src/catalog/catalog';
import { claudeCodeListing, codexListing, OBSERVERS } from './observers';
import { predict, registryAt } from './prediction';
import { createPlace, type Files, type Program } from './sandbox';

const CONTEXT_TOKENS = 200_000;
const MODEL_WITH_THAT_CONTEXT = 'claude-haiku-4-5';

const skill = (name: string, description: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`;

/** A skill in each place that any host knows, at several depths, behind links, and with namesakes. */
function everyPlace(program: Program): Files {
  const { search, precedence } = HOSTS[program];
  const all = Object.values(HOSTS).flatMap(({ search }) => [
    ...(search?.projectFolders ?? []),
    ...(search?.userFolders.map((folder) => `~/${folder}`) ?? []),
  ]);
  const roots = [...new Set(all)];
  const [own] = search.projectFolders;
  const below = [
    '',
    '/.dotted',
    '/a/b',
    '/a/c/d/e/f/g',
    '/a/c/d/e/f/h/i',
    '/synced',
    '/claude-api',
    '/code-review',
    '/with space',
    '/outer',
    '/outer/in',
  ];
  const folders = [
    ...roots.map((root, position) => `${root}/here-${position}`),
    ...search.projectFolders.map((root, position) => `${root}/.dot-${position}`),
    // Copilot CLI looks no further below a SKILL.md, which is not modelled.
    ...below
      .filter((path) => program !== 'copilot-cli' || !['', '/outer/in'].includes(path))
      .map((path) => own + path),
    `${own}/Workflow-Authoring`,
    'skills/plain',
    `packages/app/${own}/deeper-project`,
    'elsewhere/linked-folder',
    'elsewhere/linked-file',
  ];
  const withFolder = (name: string, folder: string) => [
    `${folder}/SKILL.md`,
    skill(name, `Lies in ${folder}`),
  ];
  const nameIn = (folder: string) => folder.split('/').at(-1).replace(/\W/g, '');
  const namesakes = [
    ...search.projectFolders.map((root) => withFolder('twin', `${root}/twin`)),
    ...[own, `~/${search.userFolders[0]}`].map((root) => withFolder('rival', `${root}/rival`)),
  ];
  return {
    ...Object.fromEntries(folders.map((folder) => withFolder(nameIn(folder), folder))),
    ...Object.fromEntries(precedence === 'either' ? [] : namesakes),
    [`${own}/linked-folder`]: { linkTo: '../../elsewhere/linked-folder' },
    [`${own}/linked-file/SKILL.md`]: { linkTo: '../../../elsewhere/linked-file/SKILL.md' },
    [`${own}/lower/skill.md`]: skill('lower', 'Lies in a lower-case file'),
    [`${own}/loose.md`]: skill('loose', 'Lies in a loose file'),
  };
}

export async function checkFolders(program: Program) {
  const place = createPlace(everyPlace(program));
  const ours = (skills: { description: string }[]) =>
    skills
      .map(({ description }) => description)
      .filter((text) => text.startsWith('Lies in'))
      .sort();
  const predicted = predict(registryAt(place), place.project, program);
  assert.deepEqual(ours(predicted), ours(await OBSERVERS[program](place)));
}

function crowd(skillsFolder: string, count: number, more: Files = {}) {
  const files = Array.from({ length: count }, (_, number) => {
    const name = `crowd-${1000 + number}`;
    const text = skill(number % 7 === 3 ? `${name}-alias` : name, 'word '.repeat(5 + ((number * 37) % 90)));
    return [`${number % 20 === 9 ? '~/' : ''}${skillsFolder}/${name}/SKILL.md`, text];
  });
  return createPlace({ ...Object.fromEntries(files), ...more });
}

function listings(place, program: Program, real: string) {
  const { entries } = catalogOf(registryAt(place), program, { contextTokens: CONTEXT_TOKENS });
  const lines = (listing: string) => listing.replace(/ r\d\//g, ' ').match(/^- crowd.*/gm);
  return { predicted: lines(renderListing(program, entries)), real: lines(real) };
}

export const BUDGET_CHECKS: Partial<Record<Program, () => Promise<void>>> = {
  async 'claude-code'() {
    const replacements = {
      '.claude/skills/code-review/SKILL.md': skill('code-review', 'Replaces a built-in skill.'),
      '~/.claude/skills/claude-api/SKILL.md': skill('claude-api', 'Replaces a protected one.'),
    };
    for (const more of [{}, replacements]) {
      const place = crowd('.claude/skills', 30, more);
      const { predicted, real } = listings(
        place,
        'claude-code',
        await claudeCodeListing(place, MODEL_WITH_THAT_CONTEXT),
      );
      assert.deepEqual(predicted, real);
    }
  },

  // Its table of absolute paths is charged too, so the last lines depend on where the project lies.
  async codex() {
    const place = crowd('.agents/skills', 400);
    const { predicted, real } = listings(place, 'codex', codexListing(place, CONTEXT_TOKENS));
    assert.deepEqual(predicted.slice(0, 250), real.slice(0, 250));
    assert.ok(
      Math.abs(predicted.length - real.length) <= 3,
      `${predicted.length} listed, not ${real.length}`,
    );
  },
};
