import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareRuns } from '../../../server/src/testing/compare/compare';
import { PastProject } from '../../../server/src/testing/compare/past-project';
import { runOnPastSkills } from '../../../server/src/testing/compare/past-skills';
import { casesOf } from '../../../server/src/project/tests/find';
import { runCases } from '../../../server/src/testing/run';
import { commitAll, git } from '../../support/git';
import { stubbedModel } from '../../support/model';
import { answer, routeTo } from '../../support/model-stub';
import { repository } from '../../support/repository';
import { folderOf, registryAt, skillFile, writeTree } from '../../support/skills';

const MAIN = 'skills/count/main.js';
const CASES = 'skills/count/tests/skilltest.yaml';
const runs = (program, ...args) => spawnSync(program, args).status === 0;

const script = (expression) =>
  `const fs = require('fs'), input = JSON.parse(process.argv[2]), read = (file) => fs.readFileSync(file, 'utf8');
   console.log(JSON.stringify({ status: 'ok', n: Number(${expression}) }));`;
const expecting = (n, input = {}) =>
  `run:\n  - { name: counts, input: ${JSON.stringify(input)}, output: { n: ${n} } }\n`;
/** A skill whose one case expects the expression to be 3. */
const counting = (expression, folder = 'skills/count') => ({
  [`${folder}/SKILL.md`]: skillFile('count', 'Counts parcels.'),
  [`${folder}/main.js`]: script(expression),
  [`${folder}/tests/skilltest.yaml`]: expecting(3),
});
const many = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/f${at}.txt`, '']));

/** The change of the project's only case, with the reason if it was not measured. */
async function outcome(folder, more = {}) {
  const registry = registryAt(folder);
  const cases = registry.skills.flatMap((skill) => casesOf(registry, skill));
  const options = { scripts: {}, ...more };
  const after = await runCases(registry, cases, options);
  expect(after.results).toHaveLength(1);
  const before = await runOnPastSkills(await PastProject.at(registry, 'HEAD'), cases, after, options);
  const [{ change = 'unchanged', reason = '' } = {}] = compareRuns('HEAD', before, after).cases;
  return reason ? `${change}: ${reason}` : change;
}

function link(folder, path, target) {
  fs.mkdirSync(`${folder}/${path}`, { recursive: true });
  fs.rmdirSync(`${folder}/${path}`);
  fs.symlinkSync(target, `${folder}/${path}`);
  return folder;
}

function withSubmodule(files, place, inner) {
  const folder = repository(files);
  git(folder, '-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', repository(inner), place);
  return commitAll(folder);
}

function withFilter(files, pattern) {
  const folder = repository({ '.gitattributes': `${pattern} filter=digits\n` });
  git(folder, 'config', 'filter.digits.clean', 'tr 0-9 1-90');
  git(folder, 'config', 'filter.digits.smudge', 'tr 1-90 0-9');
  writeTree(folder, files);
  return commitAll(folder);
}

describe.skipIf(process.platform === 'win32')('scripts at a ref', () => {
  const reading = (file) => counting(`read('${file}')`);
  const ignoring = (pattern, files) => repository({ '.gitignore': `${pattern}\n`, ...files });

  describe('an untouched skill is unchanged, and a broken one regressed, with', () => {
    test.each([
      ['ignored data', () => ignoring('*.db', { ...reading('data/n.db'), 'skills/count/data/n.db': '3' })],
      ['an ignored .env at the top', () => ignoring('.env', { ...reading('../../.env'), '.env': '3' })],
      [
        'node_modules',
        () =>
          ignoring('node_modules', {
            ...counting(`require('three')`),
            'node_modules/three/index.js': 'module.exports = 3',
          }),
      ],
      [
        'more packages than are copied',
        () =>
          ignoring('node_modules', {
            ...counting(`require('@a/three')`),
            ...many('node_modules/bulk', 2001),
            'node_modules/@a/three/index.js': 'module.exports = 3',
          }),
      ],
      [
        'a file that it never names',
        () => repository({ ...counting(`read('../../' + 'xz'.toUpperCase() + '/n')`), 'XZ/n': '3' }),
      ],
      [
        'a new fixture that the case names',
        () =>
          repository(counting('read(input.file)'), {
            [CASES]: expecting(3, { file: '../../samples/n' }),
            'samples/n': '3',
          }),
      ],
      [
        'a changed fixture among its tests',
        () =>
          repository(
            { ...reading('tests/n'), 'skills/count/tests/n': '3' },
            { [CASES]: expecting(4), 'skills/count/tests/n': '4' },
          ),
      ],
      [
        'line ends that git converts',
        () =>
          repository({
            '.gitattributes': '*.txt text\n',
            ...counting(`read('n.txt').length`),
            'skills/count/n.txt': 'a\r\n',
          }),
      ],
      [
        'export-ignore',
        () => repository({ '.gitattributes': 'n export-ignore\n', ...reading('n'), 'skills/count/n': '3' }),
      ],
      [
        'a linked worktree',
        () => {
          const folder = `${folderOf({})}/tree`;
          git(repository(counting(3)), 'worktree', 'add', '--quiet', folder);
          return folder;
        },
      ],
      [
        'a skilldesk.yaml that left it out',
        () =>
          repository(
            { ...counting(3), 'skilldesk.yaml': 'exclude: [skills]\n' },
            { 'skilldesk.yaml': 'exclude: []\n' },
          ),
      ],
      ['a submodule for its home', () => withSubmodule({}, 'skills', counting(3, 'count'))],
    ])('%s', async (_, make) => {
      const folder = make();
      expect(await outcome(folder)).toBe('unchanged');
      writeTree(folder, { [MAIN]: script(9) });
      expect(await outcome(folder)).toBe('regressed');
    });
  });

  describe('a change outside the script is a regression:', () => {
    const THREE = 'module.exports = 3';
    const shared = (files) => folderOf({ ...files, 'lib/index.js': THREE });
    test.each([
      ['shared code', () => commitAll(shared(counting(`require('../../lib')`)))],
      [
        'shared code in a folder too large to copy',
        () => commitAll(shared({ ...counting(`require('../../lib')`), ...many('lib/bulk', 5001) })),
      ],
      [
        'a relative link',
        () => commitAll(link(shared(counting(`require('./near')`)), 'skills/count/near', '../../lib')),
      ],
      [
        'an absolute link',
        () => {
          const folder = shared(counting(`require('./near')`));
          return commitAll(link(folder, 'skills/count/near', `${folder}/lib`));
        },
      ],
      [
        'an absolute path in the script',
        () => {
          const folder = shared({});
          writeTree(folder, counting(`require('${folder}/lib')`));
          return commitAll(folder);
        },
      ],
      [
        'a workspace package',
        () =>
          commitAll(
            link(
              shared({ '.gitignore': 'node_modules\n', ...counting(`require('mine')`) }),
              'node_modules/mine',
              '../lib',
            ),
          ),
      ],
      ['a submodule', () => withSubmodule(counting(`require('../../lib')`), 'lib', { 'index.js': THREE })],
      [
        'a filtered file',
        () => withFilter({ ...counting(`require('../../lib')`), 'lib/index.js': THREE }, 'index.js'),
      ],
      [
        'a file that git assumes unchanged',
        () => {
          const folder = commitAll(shared(counting(`require('../../lib')`)));
          git(folder, 'update-index', '--skip-worktree', 'lib/index.js');
          return folder;
        },
      ],
    ])('%s', async (_, make) => {
      const folder = make();
      writeTree(folder, { 'lib/index.js': 'module.exports = 4' });
      expect(await outcome(folder)).toBe('regressed');
    });
  });

  test('a real fix is fixed, and an old failure unchanged', async () => {
    const folder = repository(counting(2), { 'notes.txt': '' });
    expect(await outcome(folder)).toBe('unchanged');
    writeTree(folder, { [MAIN]: script(4) });
    expect(await outcome(folder)).toBe('unchanged');
    writeTree(folder, { [MAIN]: script(3) });
    expect(await outcome(folder)).toBe('fixed');
  });

  test('an untracked file may be old data, or the new cause of a failure', async () => {
    const folder = repository(reading('n'), { 'skills/count/n': '3' });
    expect(await outcome(folder)).toMatch(/^unmeasured: .*not committed/);
    writeTree(folder, { [MAIN]: script(9) });
    expect(await outcome(folder)).toBe('regressed');
    expect(await outcome(repository(counting(`fs.existsSync('n') ? 0 : 3`), { 'skills/count/n': '' }))).toBe(
      'regressed',
    );
  });

  test('a project in a subfolder keeps what is above it', async () => {
    const folder = repository({ ...counting(`read('../../../n')`, 'app/skills/count'), n: '3' }, { n: '4' });
    expect(await outcome(`${folder}/app`)).toBe('regressed');
  });

  test('a skill reached through an ignored link is the committed one', async () => {
    const folder = link(ignoring('.claude', counting(3)), '.claude/skills/count', '../../skills/count');
    writeTree(folder, { [MAIN]: script(9) });
    expect(await outcome(`${folder}/.claude/skills`)).toBe('regressed');
  });

  test.each([
    ['moved', 'skills/tally', 'count'],
    ['moved from beyond the tested folder', 'other/count', 'count'],
    ['renamed and moved', 'skills/tally', 'tally'],
  ])('a skill that was %s keeps its history and its ignored files', async (_, place, name) => {
    const folder = ignoring('.env', { ...reading('.env'), 'skills/count/.env': '3', 'other/notes.txt': '' });
    fs.renameSync(`${folder}/skills/count`, `${folder}/${place}`);
    writeTree(folder, {
      [`${place}/SKILL.md`]: skillFile(name, 'Counts boxes.'),
      [`${place}/main.js`]: script(9),
    });
    expect(await outcome(`${folder}/${place.split('/')[0]}`)).toBe('regressed');
  });

  test('a failure whose words vary is still a regression', async () => {
    expect(await outcome(repository(counting(3), { [MAIN]: script('process.pid + 4') }))).toBe('regressed');
  });

  test('a workflow calls the old skills', async () => {
    const files = {
      'skills/count/SKILL.md': skillFile('count', 'Counts parcels.'),
      'skills/count/workflow.yaml': 'steps:\n  - { id: first, skill: tally }\n',
      [CASES]: expecting(3),
      'far/away/SKILL.md': skillFile('tally', 'Tallies.'),
      'far/away/main.js': script(3),
    };
    expect(await outcome(repository(files, { 'far/away/main.js': script(9) }))).toBe('regressed');
  });

  test('an end-to-end case reaches the old script', async () => {
    const { engines } = await stubbedModel((request) => routeTo(request, 'count'));
    const files = { ...counting(3), [CASES]: 'e2e:\n  - { query: Count them, output: { n: 3 } }\n' };
    expect(await outcome(repository(files, { [MAIN]: script(9) }), { engines })).toBe('regressed');
  });

  test("an eval gets the old instructions and today's ignored input", async () => {
    const { engines, stub } = await stubbedModel(
      (request) =>
        request.system.startsWith('You grade')
          ? answer(request, { evidence: 'Seen.', verdict: 'pass' })
          : 'Notes.',
      { toolCalls: false },
    );
    const evals = [{ id: 1, prompt: 'Take notes.', expectations: ['Notes'], files: ['talk.log'] }];
    const folder = ignoring('*.log', { 'a/SKILL.md': skillFile('a', 'Takes notes.', '', 'OLD STEPS') });
    writeTree(folder, {
      'a/SKILL.md': skillFile('a', 'Takes notes.', '', 'NEW STEPS'),
      'a/talk.log': 'THE TALK',
      'a/evals/evals.json': JSON.stringify({ skill_name: 'a', evals }),
    });
    expect(await outcome(folder, { engines })).toBe('unchanged');
    expect(stub.requests.map(({ system }) => system)).toContainEqual(
      expect.stringMatching(/OLD STEPS[^]*THE TALK/),
    );
  });

  test('a unit test of today runs on the old module', async () => {
    const folder = repository(
      { 'a/SKILL.md': skillFile('a', 'Adds.'), 'a/sum.js': 'module.exports = 3' },
      {
        'a/sum.js': 'module.exports = 4',
        'a/tests/sum.test.js': `const { test } = require('node:test');\ntest('sums', () => require('assert').equal(require('../sum'), 3));`,
      },
    );
    expect(await outcome(folder)).toBe('regressed');
  });

  describe('is not measured, with the cause, for', () => {
    const CALLS_GIT = `require('child_process').execSync('git rev-list --count HEAD') * 3`;
    test.each([
      ['a script that calls git', () => repository(counting(CALLS_GIT)), 'temporary copy'],
      ['the same, broken since', () => repository(counting(CALLS_GIT), { [MAIN]: script(9) }), 'lacks .git'],
      [
        'a script that depends on its path',
        () => repository(counting(`__dirname.split('skilldesk-').length + 1`)),
        'its own path',
      ],
      [
        'ignored data that has changed',
        () => ignoring('*.db', { ...reading('n.db'), 'skills/count/n.db': '4' }),
        'the current skills/count/n.db',
      ],
      [
        'a changed list of dependencies',
        () =>
          repository({ ...counting(4), 'package.json': '{}' }, { 'package.json': '{"dependencies": {}}' }),
        'package.json has changed',
      ],
      [
        'an ignored skill',
        () => `${ignoring('skills', counting(4))}/skills`,
        'no old version of skills/count/SKILL.md',
      ],
      [
        'a skill that is linked from elsewhere',
        () => commitAll(link(folderOf({}), 'skills/count', `${folderOf(counting(4))}/skills/count`)),
        'no old version',
      ],
      ['a filtered SKILL.md', () => withFilter(counting(3), 'SKILL.md'), 'through a filter'],
      [
        'an LFS pointer',
        () =>
          repository(
            { ...reading('n'), 'skills/count/n': 'version https://git-lfs.github.com/spec/v1\n' },
            { 'skills/count/n': '3' },
          ),
        'lacks skills/count/n',
      ],
    ])('%s', async (_, make, cause) => {
      const said = await outcome(make());
      expect(said).toMatch(/^unmeasured: /);
      expect(said).toContain(cause);
    });
  });

  test('an old script writes nothing into the working tree', async () => {
    const folder = folderOf({
      '.gitignore': 'out\nnode_modules\n',
      'out/log': '',
      'node_modules/a/index.js': '',
    });
    const places = ['../../out/log', 'near/new', `${folder}/new`, '../../node_modules/a/new', 'tests/new'];
    const writes = `${JSON.stringify(places)}.concat(input.to).forEach((file) => fs.writeFileSync(file, 'x'))`;
    writeTree(folder, {
      ...counting(`(${writes}, 3)`),
      [CASES]: expecting(3, { to: `${folder}/out/asked` }),
    });
    commitAll(link(folder, 'skills/count/near', `${folder}/out`));
    writeTree(folder, { [MAIN]: script(9) });
    const state = () =>
      fs
        .readdirSync(folder, { recursive: true })
        .map((file) => [file, fs.lstatSync(`${folder}/${file}`).mtimeMs]);
    const untouched = state();
    expect(await outcome(folder)).toBe('regressed');
    expect(state()).toEqual(untouched);
  });

  test('a large folder that the skill does not use is not copied', async () => {
    const folder = repository(
      { ...counting(`fs.existsSync('../../' + 'bulk'.toUpperCase()) ? 0 : 3`), ...many('BULK', 1001) },
      { [MAIN]: script(9) },
    );
    expect(await outcome(folder)).toBe('regressed');
  });

  test.skipIf(!runs('git', 'lfs', 'version'))(
    'a file in Git LFS is restored from the local store',
    async () => {
      const folder = repository({ '.gitattributes': '*.bin filter=lfs -text\n' });
      git(folder, 'lfs', 'install', '--local');
      writeTree(folder, { ...reading('n.bin'), 'skills/count/n.bin': '3' });
      writeTree(commitAll(folder), { 'skills/count/n.bin': '4' });
      expect(await outcome(folder)).toBe('regressed');
      fs.rmSync(`${folder}/.git/lfs/objects`, { recursive: true });
      expect(await outcome(folder)).toMatch(/^unmeasured: .*lacks skills\/count\/n.bin/);
    },
  );

  test.skipIf(!runs('python3', '-m', 'venv', '--help'))(
    "a virtual environment's editable package is the old one, whatever bytecode lies beside it",
    async () => {
      const folder = ignoring('.venv\n__pycache__', {
        'count/SKILL.md': skillFile('count', 'Counts parcels.'),
        'count/main.py': `import json, mine\nprint(json.dumps({'status': 'ok', 'n': mine.N}))\n`,
        'count/tests/skilltest.yaml': expecting(3),
        'src/mine.py': 'N = 3\n',
      });
      execFileSync('python3', ['-m', 'venv', '--without-pip', `${folder}/.venv`]);
      const [version] = fs.readdirSync(`${folder}/.venv/lib`);
      writeTree(folder, {
        [`.venv/lib/${version}/site-packages/mine.pth`]: `${folder}/src\n`,
        'src/mine.py': 'N = 4\n',
      });
      execFileSync('python3', ['-m', 'compileall', '--invalidation-mode', 'unchecked-hash', `${folder}/src`]);
      expect(await outcome(folder)).toBe('regressed');
    },
  );
});

describe("an untouched skill has today's rivals:", () => {
  const OWN = {
    'skills/count/SKILL.md': skillFile('count', 'Counts things in a warehouse.'),
    [CASES]: 'routing:\n  - { query: weigh the parcels and print shipping labels, expect: none }\n',
  };
  const RIVAL = { 'skills/ship/SKILL.md': skillFile('ship', 'Weigh the parcels and print shipping labels.') };

  test('one that only the commit has does count', async () => {
    const folder = repository({ ...OWN, ...RIVAL });
    fs.rmSync(`${folder}/skills/ship`, { recursive: true });
    expect(await outcome(folder)).toBe('fixed');
  });

  test('not one that a sparse checkout omits', async () => {
    const folder = repository({ ...OWN, ...RIVAL });
    git(folder, 'sparse-checkout', 'set', 'skills/count');
    expect(await outcome(folder)).toBe('unchanged');
  });

  test('not one that skilldesk.yaml has since left out', async () => {
    expect(await outcome(repository({ ...OWN, ...RIVAL }, { 'skilldesk.yaml': 'exclude: [ship]\n' }))).toBe(
      'unchanged',
    );
  });

  test('and those that git ignores', async () => {
    const folder = repository({ ...OWN, ...RIVAL, '.gitignore': 'skills\n' });
    git(folder, 'add', '--force', 'skills/count');
    expect(await outcome(`${commitAll(folder)}/skills`)).toBe('unchanged');
  });
});
