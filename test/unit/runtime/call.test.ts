import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { replyOf, runSkill } from '../../../server/src/api/run';
import { CallSession } from '../../../server/src/runtime/session';
import { hasPython } from '../../support/python';
import { skillFile } from '../../support/skills';
import { registryOnDisk, resultsOf } from '../testing/support';

const ECHO = 'echo "$1"';
const BUSY = `echo '{"success": false, "error": {"code": "E_BUSY", "message": "Later.", "retryable": true}}'`;
const skill = (name, script, keys = '') => ({
  [`${name}/SKILL.md`]: skillFile(name, 'Does a thing.', keys),
  [`${name}/main.sh`]: script,
});
const projectOf = (...files) => ({ registry: registryOnDisk(Object.assign({}, ...files)) });
const namesOf = ({ steps }) => steps.map(({ name }) => name);

describe('a call', () => {
  it('converts, fills defaults, and leaves no handler on the process', async () => {
    const handlers = () => ['exit', 'SIGINT', 'SIGTERM'].map((name) => process.listenerCount(name));
    const before = handlers();
    const keys = 'parameters: [{ name: a, type: integer }, { name: b, type: string, default: x }]';
    const result = await runSkill(projectOf(skill('echo', ECHO, keys)), 'echo', { a: '1' });
    expect(result).toMatchObject({ success: true, data: { a: 1, b: 'x' } });
    expect(handlers()).toEqual(before);
  });

  it.each([
    ['unknown_skill', false, 'other', {}, ECHO],
    ['invalid_input', false, 's', { a: 'many' }, ECHO],
    ['invalid_input', false, 's', [1], ECHO],
    ['invalid_output', false, 's', {}, 'echo 1'],
    ['crashed', false, 's', {}, 'exit 3'],
    ['E_BUSY', true, 's', {}, BUSY],
    ['503', true, 's', {}, `echo '{"code": 503, "message": "Down."}'`],
    ['404', false, 's', {}, `echo '{"code": 404, "message": "No such order."}'`],
    ['failed', false, 's', {}, `echo '{"error": "No."}'`],
  ])('fails as data: %s', async (code, retryable, name, input, script) => {
    const keys = 'parameters: [{ name: a, type: integer }]\noutput_schema: { type: object }';
    const result = await runSkill(projectOf(skill('s', script, keys)), name, input);
    expect(replyOf(result)).toMatchObject({ success: false, error: { code, retryable } });
  });

  it('refuses arguments that no command line can hold', async () => {
    const result = await runSkill(projectOf(skill('s', ECHO)), 's', { text: 'a'.repeat(2 ** 22) });
    expect(replyOf(result)).toMatchObject({
      error: { code: 'invalid_input', message: expect.stringContaining('too long') },
    });
  });

  it('means the version that was opened, or else the one with the largest share', async () => {
    const { registry } = projectOf({
      's/SKILL.md': skillFile('s', 'Does a thing.', 'version: 2.0.0'),
      'old/SKILL.md': skillFile('s', 'Does a thing.', 'version: 1.0.0'),
      'skilldesk.yaml': 'skills: { s: { shares: { 1.0.0: 100, 2.0.0: 0 } } }',
    });
    expect((await runSkill({ registry }, 's', {})).version).toBe('1.0.0');
    expect((await runSkill({ registry, skills: registry.skills.slice(1) }, 's', {})).version).toBe('2.0.0');
  });

  it('tells a timeout from a cancel', async () => {
    const project = projectOf(skill('s', 'sleep 60'));
    expect(await runSkill(project, 's', {}, { timeoutSeconds: 0.05 })).toMatchObject({
      error: { code: 'timeout', retryable: true },
    });
    expect(await runSkill(project, 's', {}, { signal: AbortSignal.abort() })).toMatchObject({
      error: { code: 'cancelled' },
    });
  });
});

describe('retries and fallbacks', () => {
  it('repeat only a retryable failure, and only as often as declared', async () => {
    const project = projectOf(skill('busy', BUSY, 'retries: 2'), skill('broken', 'exit 1', 'retries: 2'));
    expect(namesOf(await runSkill(project, 'busy', {}))).toEqual(['busy', 'busy, retry 1', 'busy, retry 2']);
    expect(namesOf(await runSkill(project, 'broken', {}))).toEqual(['broken']);
  });

  it('serve a workflow step and a test alike', async () => {
    const project = projectOf(skill('main', 'exit 1', 'fallback: spare'), skill('spare', ECHO), {
      'flow/SKILL.md': skillFile('flow', 'Calls main.'),
      'flow/workflow.yaml': 'steps: [{ skill: main, with: { a: 1 } }]',
      'main/tests/skilltest.yaml': 'run: [{ input: { a: 1 }, output: { a: 1 } }]',
    });
    expect(await runSkill(project, 'flow', {})).toMatchObject({ success: true, data: { a: 1 } });
    expect(await resultsOf(project.registry)).toMatchObject([
      { status: 'passed', message: expect.stringContaining('fallback "spare"') },
    ]);
  });

  it('leave a disabled fallback out', async () => {
    const project = projectOf(skill('a', BUSY, 'fallback: b'), skill('b', ECHO, 'enabled: false'));
    const result = await runSkill(project, 'a', {});
    expect(result).toMatchObject({ error: { code: 'E_BUSY' } });
    expect(namesOf(result)).toEqual(['a']);
  });

  it('hide neither bad input nor a wrong result, and end in a circle', async () => {
    const keys =
      'fallback: b\nparameters: [{ name: n, type: integer }]\noutput_schema: { required: [total] }';
    const project = projectOf(skill('a', BUSY, keys), skill('b', ECHO, 'fallback: a'));
    expect(await runSkill(project, 'a', { n: 'x' })).toMatchObject({
      error: { code: 'invalid_input' },
      steps: [],
    });
    const result = await runSkill(project, 'a', { n: 1 });
    expect(result).toMatchObject({ error: { code: 'E_BUSY' } });
    expect(namesOf(result)).toEqual(['a', 'a, fallback b']);
  });
});

it('caches a success for its session and its arguments', async () => {
  const project = projectOf(skill('s', ECHO, 'cache: true'), skill('busy', BUSY, 'cache: true'));
  const session = new CallSession();
  const isCached = async (name, input, options = { session }) =>
    (await runSkill(project, name, input, options)).isCached;
  await Promise.all([isCached('s', { a: 1, b: 2 }), isCached('busy', {})]);
  expect(await isCached('s', { b: 2, a: 1 })).toBe(true);
  expect(await isCached('s', { a: 2, b: 2 })).toBeUndefined();
  expect(await isCached('s', { a: 1, b: 2 }, { session: new CallSession() })).toBeUndefined();
  expect(await isCached('busy', {})).toBeUndefined();
});

describe('limits', () => {
  it('run one call for each value at a time, and other values meanwhile', async () => {
    // Order 1 cannot end before order 2 has run, and a second call inside the lock would crash.
    const script =
      'mkdir "$1" || exit 1; case "$1" in *2*) touch go;; esac; until [ -e go ]; do sleep 0.01; done; rmdir "$1"; echo 1';
    const project = projectOf(skill('write', script, 'limits: { concurrency: 1, per: id }'));
    const results = await Promise.all([1, 1, 1, 2].map((id) => runSkill(project, 'write', { id })));
    expect(results.map(({ success }) => success)).toEqual([true, true, true, true]);
  });

  it('give up waiting at the timeout, and free the slot of a cancelled call', async () => {
    const project = projectOf(skill('slow', '[ -e go ] || sleep 60; echo 1', 'limits: { concurrency: 1 }'));
    const first = new AbortController();
    const running = runSkill(project, 'slow', {}, { signal: first.signal });
    expect(await runSkill(project, 'slow', {}, { timeoutSeconds: 0.01 })).toMatchObject({
      error: { code: 'busy', retryable: true },
    });
    first.abort();
    await running;
    fs.writeFileSync(`${project.registry.skills[0].folder}/go`, '');
    expect(await runSkill(project, 'slow', {})).toMatchObject({ success: true });
  });

  it('refuse a call past the rate, and say when to return', async () => {
    const project = projectOf(skill('rare', ECHO, 'limits: [{ rate: 1/hour, per: id }]'));
    const results = await Promise.all([1, 2, '1'].map((id) => runSkill(project, 'rare', { id })));
    expect(results).toMatchObject([
      { success: true },
      { success: true },
      { error: { code: 'rate_limited', retryable: true, retryAfterMs: expect.any(Number) } },
    ]);
  });
});

describe('configuration', () => {
  const script = 'echo "$API_KEY" >&2; echo "{\\"seen\\": \\"$API_KEY $REGION $OTHER\\"}"';
  const files = skill('s', script, 'dependencies: [config:api_key, config:region]');

  it('reaches a script only where it is named, and a secret is masked', async () => {
    const config = { API_KEY: 'hunter2hunter2', region: 'north-west', OTHER: 'no' };
    const result = await runSkill(projectOf(files), 's', {}, { scripts: { config } });
    expect(result).toMatchObject({ data: { seen: '*** north-west ' }, steps: [{ stderr: '***\n' }] });
  });

  it('stops a call when it is missing, but not a test', async () => {
    const project = projectOf(files, { 's/tests/skilltest.yaml': 'run: [{ input: {} }]' });
    expect(await runSkill(project, 's', {}, { scripts: { config: {} } })).toMatchObject({
      error: { code: 'missing_config', message: expect.stringContaining('API_KEY') },
    });
    expect(await resultsOf(project.registry)).toMatchObject([{ status: 'passed' }]);
  });
});

describe.skipIf(!hasPython())('a Python class', () => {
  const classSkill = (code, more = {}) =>
    projectOf({
      's/SKILL.md': skillFile('s', 'Does a thing.', 'dependencies: [config:api.key]'),
      's/src/main.py': code,
      ...more,
    });
  const scripts = { config: { API_KEY: 'k', OTHER: 'o' } };

  it.each(['def', 'async def'])('is called through %s call, and may print', async (def) => {
    const code = `from .base import Base\nclass Forecast(Base):\n    ${def} call(self, params, context):\n        print("log")\n        return {"city": params["city"], "got": [context.get_secret(k) for k in ("api.key", "other")]}\n`;
    const project = classSkill(code, {
      's/src/base.py': 'class Base:\n    def call(self, params, context): pass\n',
    });
    expect(await runSkill(project, 's', { city: '北京' }, { scripts })).toMatchObject({
      data: { city: '北京', got: ['k', null] },
    });
  });

  it('names requirements.txt and the command for a missing package', async () => {
    const project = classSkill('import absent_lib\nclass A:\n    def call(self, p, c): pass\n', {
      's/requirements.txt': 'absent-lib\n',
    });
    expect(await runSkill(project, 's', {}, { scripts })).toMatchObject({
      error: {
        code: 'missing_dependency',
        message: expect.stringMatching(/-m pip install -r .*s\/requirements\.txt/),
      },
    });
  });
});

it('runs the script beside a JSON definition', async () => {
  const definition = {
    name: 'echo',
    description: 'Echoes.',
    usage: 'To test.',
    parameters: { type: 'object' },
  };
  const project = projectOf({ 'skills/echo.json': JSON.stringify(definition), 'skills/echo.sh': ECHO });
  expect(await runSkill(project, 'echo', { a: 1 })).toMatchObject({ data: { a: 1 } });
});
