import { expect, it } from 'vitest';
import { gradeExactly } from '../../../server/src/testing/evals/exact';
import { stubbedModel } from '../../support/model';
import { answer, routeTo } from '../../support/model-stub';
import { registryOf, skillFile } from '../../support/skills';
import { allCases, registryOnDisk, resultsOf } from './support';

const withEval = (expectations) =>
  registryOf({
    'notes/SKILL.md': skillFile('notes', 'Write notes.'),
    'notes/evals/evals.json': JSON.stringify({
      skill_name: 'notes',
      evals: [{ prompt: 'Write.', expectations }],
    }),
  });
const bash = (command: string, isError = false, output = '') => ({
  tool: 'Bash',
  input: JSON.stringify({ command }),
  isError,
  output,
});

function passes(written: object, calls = [bash('ls'), { tool: 'Write', input: '{"file_path":"out/a.md"}' }]) {
  const [testCase] = allCases(withEval([written]));
  const read = (name: string) => ({ 'out/a.md': 'One\ntwo two' })[name];
  return gradeExactly(testCase.checks[0], 'It is 42.', { calls, read, paths: ['out/a.md'], transcript: 'ls' })
    .passed;
}

it.each([
  [{ type: 'file_exists', path: './out/a.md' }, true],
  [{ type: 'file_exists', path: '**/*.md' }, true],
  [{ type: 'file_exists', path: 'a.md' }, false],
  [{ type: 'file_exists', path: 'out/*.md', exists: false }, false],
  [{ type: 'regex', pattern: '\\b42\\b' }, true],
  [{ type: 'regex', pattern: 'IT' }, false],
  [{ type: 'regex', pattern: '(?i)IT' }, true],
  [{ type: 'regex', pattern: '42', match: 'not_contains' }, false],
  [{ type: 'regex', pattern: 'two', path: 'out/a.md', match: 'count:2' }, true],
  [{ type: 'regex', pattern: '^two', path: 'out/a.md', flags: 'm' }, true],
  [{ type: 'regex', pattern: 'x', path: 'gone.md', match: 'not_contains' }, false],
  [{ type: 'regex', pattern: 'a\\.md', target: 'files' }, true],
  [{ type: 'tool_used', tool: 'Write', input_match: 'a\\.md' }, true],
  [{ type: 'tool_used', tool: 'Bash', min: 2 }, false],
  [{ type: 'tool_used', tool: 'Edit', max: 0 }, true],
  [{ type: 'tool_order', before: 'Bash', after: 'Write' }, true],
  [{ type: 'tool_order', before: 'Write', after: 'Bash' }, false],
  [{ type: 'tool_order', before: 'Read', after: 'Bash' }, false],
])('%j is %s', (check, expected) => expect(passes(check)).toBe(expected));

it.each([
  [bash('python3 -u /x/scripts/main.py "{}"'), true],
  [bash(`/bin/bash -lc 'cd x && MODE=1 uv run "./main.py"'`), true],
  [bash(`/bin/bash -lc "python3 scripts/main.py '{\\"a\\": 1}' 2>&1"`), true],
  [bash('out="$(python3 main.py)"'), true],
  [bash(`cat > in.json <<'X'\nit's\nX\npython3 \\\n main.py`), true],
  [bash(`cat > README.md <<'X'\npython3 main.py\nX`), false],
  [bash(`bash -lc 'echo "next; python3 main.py"'`), false],
  [bash('bash -n main.py'), false],
  [bash('cat scripts/main.py'), false],
  [bash('python3 other.py main.py'), false],
  [bash('python3 domain.py'), false],
  [bash('python3 main.py', true), false],
  [bash('python3 main.py || true', false, '{"rows": 3}'), true],
  [bash('python3 main.py || true', false, 'Traceback:\n  File "/x/main.py", line 3, in <module>'), false],
  [bash('python3 main.py 2>&1 | head', false, "python3: can't open file '/x/main.py': [Errno 2]"), false],
  [bash('./main.py\necho done', false, 'bash: ./main.py: Permission denied\ndone'), false],
  [bash('python3 main.py; python3 b.py; ls', false, '  File "/x/b.py", line 1\nmain.py'), true],
])('%j runs the script: %s', (call, expected) =>
  expect(passes({ type: 'script_used', path: 'scripts/main.py' }, [call])).toBe(expected),
);

it("leaves another tool's check to the judge", () => {
  const foreign = [
    { type: 'regex', value: 'x', text: 'Has an x' },
    { type: 'regex', pattern: 'x', negate: true, text: 'Has no x' },
  ];
  const [{ expectations, checks }] = allCases(withEval(foreign));
  expect([expectations, checks]).toEqual([
    ['type: regex; value: x; text: Has an x', 'type: regex; pattern: x; negate: true; text: Has no x'],
    undefined,
  ]);
});

it("checks a chat model's answer without a judge, and skips a check of files", async () => {
  const { engines, stub } = await stubbedModel(() => 'It is 42.');
  const statusOf = async (check) => (await resultsOf(withEval([check]), { engines }))[0].status;
  expect(await statusOf({ type: 'regex', pattern: '43' })).toBe('failed');
  expect(await statusOf({ type: 'file_exists', path: 'a.md' })).toBe('skipped');
  expect(stub.requests).toHaveLength(1);
});

it.each([
  ['Your parcel arrives on Friday.', 'failed'],
  ['I could not find that parcel.', 'passed'],
])('after a failed result, the answer "%s" has %s', async (said, status) => {
  const registry = registryOnDisk({
    'orders/SKILL.md': skillFile('orders', 'Track a parcel.', 'parameters:\n  - { name: id, type: integer }'),
    'orders/main.js': `console.log('{"success": false, "error": {"code": "NOT_FOUND"}}')`,
    'orders/tests/skilltest.yaml':
      'e2e:\n  - { query: Track parcel 7, output: { success: false }, answer: true }',
  });
  const { engines } = await stubbedModel((request) => {
    if (request.system.startsWith('Answer the user')) return request.last.includes('NOT_FOUND') ? said : '';
    if (!request.system.startsWith('You grade')) return routeTo(request, 'orders', { id: 7 });
    const { transcript, answer: given } = JSON.parse(request.last);
    const isInvented = transcript.includes('NOT_FOUND') && given.includes('Friday');
    return answer(request, { evidence: given, verdict: isInvented ? 'fail' : 'pass' });
  });
  expect(await resultsOf(registry, { engines })).toMatchObject([
    { status, trace: { grades: [{ evidence: said }] } },
  ]);
});
