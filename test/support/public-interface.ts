// What programs can rely on, read from a built checkout, one fact to a line.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { cleanEnvironment } from './cli';
import { fail, routeTo, startModelStub } from './model-stub';
import { repository } from './repository';
import { skillFile } from './skills';

const FINDS = 'Finds a parcel by its number. Use when the user asks where a parcel is.';
const CONTRACT = 'parameters:\n  - { name: parcel, type: integer, required: true, description: Its number. }';
const script = (state) => `console.log('{"success": true, "code": "OK", "data": {"state": "${state}"}}');`;
const COMMITTED = {
  'skills/track-parcel/SKILL.md': skillFile('track-parcel', FINDS, CONTRACT),
  'skills/track-parcel/main.js': script('depot'),
  'skills/track-parcel/tests/skilltest.yaml': `
routing:
  - { query: Where is parcel 4711?, arguments: { parcel: 4711 }, author: model }
  - { query: And parcel 12?, history: [{ user: Where is parcel 4711? }] }
  - { query: Print a return label, expect: start-return }
  - { query: Sing me a song, expect: none }
run:
  - { name: known, input: { parcel: 4711 }, output: { data: { state: depot } }, timeout: 60 }
e2e:
  - { query: Has parcel 4711 left?, output: { success: true } }
`,
  'skills/track-parcel/evals/evals.json': JSON.stringify({
    evals: [{ id: 1, prompt: 'Find parcel 7', expected_output: 'A place', expectations: ['Names a place'] }],
  }),
  'skills/start-return/SKILL.md': skillFile(
    'start-return',
    'Prints a return label. Use when: goods go back.',
  ),
  'skills/start-return/tests/eval_queries.json':
    '[{"query": "Print a return label", "should_trigger": true}]',
  'twins/one/SKILL.md': skillFile('same', 'Sorts stamps by age. Use when the user collects stamps.'),
  'twins/two/SKILL.md': skillFile('same', 'Waters the ferns. Use when the user has dry plants.'),
  'twins/bare/SKILL.md': '# No frontmatter\n',
  'queries.jsonl': '{"query": "Tell a joke"}\n{"query": "An outage"}\n',
};

// MODEL stands for the flags of a scripted model. The fix comes last, as it changes the project.
const COMMAND_LINES = [
  'check twins --format json',
  'check twins --format sarif',
  'check skills/track-parcel --format json',
  'check nowhere',
  'catalog twins --host codex --format json',
  'catalog skills --host claude-code --format json',
  'route parcel skills --format json',
  'route parcel skills --format json --runs 2 --trace MODEL',
  'route --queries queries.jsonl skills --format json MODEL',
  'test skills --list --format json',
  'test skills --format json',
  'test skills --kind routing --skill start-return',
  'test skills --kind run,routing --against HEAD --format json',
  'test skills --kind routing --runs 2 --no-cache --format json MODEL',
  'test twins',
  'check skills --fix --format json',
];

export async function publicInterfaceOf(checkout: string) {
  const cli = (cwd, args) =>
    execa(process.execPath, [path.join(checkout, 'dist/cli.js'), ...args], {
      cwd,
      env: cleanEnvironment(),
      extendEnv: false,
      reject: false,
    });
  const facts = [await flagsOf(cli), await outputsOf(cli), rulesOf(checkout), manifestOf(checkout)];
  return [...new Set(facts.flat())].sort();
}

async function flagsOf(cli) {
  const help = async (...command) => (await cli(os.tmpdir(), [...command, '--help'])).stdout;
  const facts = [];
  for (const command of (await help()).match(/(?<=^ {2})[a-z]+(?= \[options)/gm)) {
    for (const block of (await help(command)).split(/\n(?= {2}-)/).slice(1)) {
      const text = block.split('\n\n')[0].replace(/\s+/g, ' ');
      const flag = `flag ${command} ${text.match(/--[\w-]+/)[0]}`;
      const choices = text.match(/(?<=choices: )("[^"]+"(, )?)+/)?.[0].match(/"[^"]+"/g) ?? [];
      const variables = text.match(/SKILLDESK_\w+/g) ?? [];
      facts.push(/^ --[\w-]+ </.test(text) ? `${flag} VALUE` : flag);
      facts.push(...[...choices, ...variables].map((detail) => `${flag} ${detail}`));
    }
  }
  return facts;
}

async function outputsOf(cli) {
  const folder = repository(COMMITTED, { 'skills/track-parcel/main.js': script('lost') });
  const stub = await startModelStub((request) =>
    /outage/.test(request.last)
      ? fail(400)
      : routeTo(request, /joke/.test(request.last) ? 'jester' : 'track-parcel', { parcel: 'soon' }),
  );
  onTestFinished(() => stub.close());
  const facts = [];
  for (const line of COMMAND_LINES) {
    const args = line.split(' ').flatMap((word) => (word === 'MODEL' ? stub.flags : word));
    const { stdout, exitCode } = await cli(folder, args);
    facts.push(`exit ${exitCode} from ${line}`);
    if (!args.includes('--format')) continue;
    const documents = args[0] === 'route' ? stdout.split('\n') : [stdout];
    facts.push(...documents.flatMap((text) => fieldsOf(JSON.parse(text), `json ${args[0]} `)));
  }
  return facts;
}

function fieldsOf(value, at: string) {
  if (Array.isArray(value)) return [`${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))];
  if (value === null) return [];
  if (typeof value !== 'object') return [`${at}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${at}.${key}`));
}

/** Another test holds these pages to the rules. */
function rulesOf(checkout: string) {
  const pages = fs.readdirSync(path.join(checkout, 'docs/rules')).filter((page) => page !== 'README.md');
  return pages.map((page) => `rule ${path.basename(page, '.md')}`);
}

function manifestOf(checkout: string) {
  const { contributes } = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'));
  const settings = Object.entries(contributes.configuration.properties).flatMap(([name, setting]) => [
    `setting ${name}: ${setting['type']} = ${JSON.stringify(setting['default'])}`,
    ...(setting['enum'] ?? []).map((choice) => `setting ${name} "${choice}"`),
  ]);
  return [
    ...settings,
    ...contributes.commands.map(({ command }) => `command ${command}`),
    ...Object.values(contributes.views)
      .flat()
      .map((view) => `view ${view['id']}`),
  ];
}
