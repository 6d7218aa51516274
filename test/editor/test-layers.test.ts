import { skillFile } from '../support/files';
import { answer, fail, neverAnswer, routeTo, startModelStub } from '../support/model-stub';
import { clickViewAction, confirmRun, expand, foldSkillsView, summary, testRow } from './tests-view';
import { configure, screenshot, showSidebar, useFiles, useModelAt } from './ui';

const skill = (name: string, more = '') => skillFile(name, `Use when asked to ${name}.`, more);
const CONTRACT = 'parameters: [{ name: word, type: string, description: Any word }]\n';
const ECHO = `const { word } = JSON.parse(process.argv[2]);
if (word === 'hang') setInterval(() => {}, 1000);
else console.log(JSON.stringify({ status: 'ok', word }));`;
const NODE_TEST = "const { test } = require('node:test');\n";
const NAMES = ['passes', 'fails', 'errors', 'hangs'];

describe('a passing, a failing, an erroring and a cancelled case', () => {
  let stub;
  before(async () => {
    stub = await startModelStub(() => '');
    await useModelAt(stub.url);
    await configure({
      'skilldesk.scripts.python': 'no-such-python',
    });
    await showSidebar();
    await foldSkillsView(true);
  });
  after(async () => {
    stub.close();
    await foldSkillsView(false);
  });

  /** The model fails on a request that says "errors", and never answers one that says "hangs". */
  const play = (reply) => {
    stub.script = (request) => {
      const said = request.messages.map(({ text }) => text).join();
      if (said.includes('errors')) return fail(400);
      return said.includes('hangs') ? neverAnswer() : reply(request, !said.includes('fails'));
    };
  };

  async function runThenCancel(skills: string[], withModel: boolean, names = NAMES) {
    const [passes, fails, errors, hangs] = names;
    for (const name of skills) await expand(name);
    await clickViewAction(withModel ? 'Run All Tests with the Model' : 'Run All Tests');
    if (withModel) await confirmRun();
    await summary('3 of 4 done').waitFor();
    await testRow(hangs, 'running').waitFor();
    await clickViewAction('Cancel Test Run');
    await summary('Cancelled: 1 passed · 1 failed · 1 errored · 1 skipped').waitFor();
    await testRow(passes, 'passed').waitFor();
    await testRow(fails, 'failed').waitFor();
    await testRow(errors, 'errored').waitFor();
    await testRow(hangs, 'not run').waitFor();
  }

  it('of scripts', async () => {
    await useFiles({
      'echo/SKILL.md': skill('echo', CONTRACT),
      'echo/main.js': ECHO,
      'echo/tests/skilltest.yaml': `run:
        - { name: passes, input: { word: a }, output: { word: a } }
        - { name: fails, input: { word: a }, output: { word: b } }
        - { name: hangs, input: { word: hang }, timeout: 600 }`,
      'snake/SKILL.md': skill('snake', CONTRACT),
      'snake/main.py': 'print("{}")',
      'snake/tests/skilltest.yaml': 'run: [{ name: errors }]',
    });
    await runThenCancel(['echo', 'snake'], false);
    await screenshot('tests-cancelled');
  });

  it('of unit tests', async () => {
    await useFiles({
      'units/SKILL.md': skill('units'),
      'units/tests/quick.test.js': `${NODE_TEST}test('passes', () => {});\ntest('fails', () => JSON.parse(''));`,
      'units/tests/slow.test.js': `${NODE_TEST}test('hangs', () => new Promise(() => setInterval(() => {}, 1000)));`,
      'units/tests/test_snake.py': 'def test_errors():\n    pass\n',
    });
    await runThenCancel(['units'], false, NAMES.with(2, 'test_errors'));
  });

  it('of routing', async () => {
    await useFiles({
      'route/SKILL.md': skill('route'),
      'route/tests/queries.json': JSON.stringify(NAMES.map((query) => ({ query, should_trigger: true }))),
    });
    play((request, isRight) => routeTo(request, isRight ? 'route' : 'none'));
    await runThenCancel(['route'], true);
  });

  it('from request to result', async () => {
    await useFiles({
      'whole/SKILL.md': skill('whole', CONTRACT),
      'whole/main.js': ECHO,
      'whole/tests/skilltest.yaml': JSON.stringify({
        e2e: NAMES.map((query) => ({ query, output: { word: 'a' } })),
      }),
    });
    play((request, isRight) => routeTo(request, 'whole', { word: isRight ? 'a' : 'b' }));
    await runThenCancel(['whole'], true);
  });

  it('of evals', async () => {
    const evals = NAMES.map((name, id) => ({ id, name, prompt: name, expectations: ['It greets'] }));
    await useFiles({ 'greet/SKILL.md': skill('greet'), 'greet/evals/evals.json': JSON.stringify({ evals }) });
    play((request, isRight) =>
      request.last.includes('It greets')
        ? answer(request, { evidence: 'Hello', verdict: isRight ? 'pass' : 'fail' })
        : 'Hello',
    );
    await runThenCancel(['greet'], true);
  });
});
