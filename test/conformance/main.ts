// Compares the host profiles and the agent drivers with the real programs. See docs/architecture.md.
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { isAgentId } from '../../server/src/engines/agents/ids';
import { taskAgentOf } from '../../server/src/engines/agents/tasks/ids';
import { HOSTS } from '../../server/src/hosts/profiles';
import { AGENT_CHECKS, OWN_CHECKS } from './agents';
import { EVAL_CHECKS } from './evals';
import { answersTo, filesOf, FORMS_FILE, formsIn, readForms, writeForms, type Form } from './forms';
import { BUDGET_CHECKS, checkFolders } from './layouts';
import { checkLogs } from './logs';
import { OBSERVERS } from './observers';
import { isPluginHost } from './plugin-layouts';
import { checkPlugins } from './plugins';
import { predict, registryAt } from './prediction';
import {
  createPlace,
  installedVersion,
  isIsolated,
  PROGRAM_IDS,
  rerunIsolated,
  type Program,
} from './sandbox';
import { checkServing } from './serving';

const PARTS = ['forms', 'folders', 'budget', 'plugins', 'serve', 'logs', 'agents', 'evals'];
const USAGE = `usage: npm run test:hosts -- PREFIX [--host ID] [--only ${PARTS.join('|')}] [--forms FILE | --skills FOLDER] [--record]
PREFIX is a folder into which the programs were installed with npm; see docs/architecture.md.`;

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: {
    host: { type: 'string', multiple: true, default: PROGRAM_IDS },
    only: { type: 'string', multiple: true, default: PARTS },
    forms: { type: 'string', default: FORMS_FILE },
    skills: { type: 'string' },
    record: { type: 'boolean' },
  },
});

async function checkForms(program: Program, forms: Form[]) {
  const place = createPlace(filesOf(forms, HOSTS[program].search.projectFolders[0]));
  const real = answersTo(forms, await OBSERVERS[program](place));
  const predicted = answersTo(forms, predict(registryAt(place), place.project, program));
  const wrong = [...forms.keys()].filter(
    (position) => !isDeepStrictEqual(real[position], predicted[position]),
  );
  console.log(`     ${forms.length - wrong.length} of ${forms.length} forms agree`);
  forms.forEach((form, position) => (form[program] = real[position]));
  const show = (value: unknown) => JSON.stringify(value).slice(0, 200);
  const news = wrong
    .filter((position) => !forms[position].unmodelled?.includes(program))
    .map(
      (at) =>
        `form ${at + 1}: ${show(forms[at].text)}\n  real ${show(real[at])}\n  ours ${show(predicted[at])}`,
    );
  if (news.length > 0) throw new Error(news.join('\n'));
}

async function check(part: string, title: string, run: (() => Promise<void>) | undefined) {
  if (!run || !flags.only.includes(part)) return;
  try {
    await run();
    console.log(`ok   ${title}`);
  } catch (error) {
    console.log(`FAIL ${title}\n${error.message}`);
    process.exitCode = 1;
  }
}

async function checkAll(prefix: string, programs: Program[]) {
  const forms = flags.skills ? formsIn(flags.skills) : readForms(flags.forms);
  for (const program of programs) {
    const { label, version } = HOSTS[program];
    console.log(`\n${label} ${installedVersion(prefix, program)} (the profile is for ${version})`);
    await check('forms', 'forms of SKILL.md', () => checkForms(program, forms));
    await check('folders', 'folders, depth, links and precedence', () => checkFolders(program));
    await check('budget', 'the listing over budget', BUDGET_CHECKS[program]);
    if (program === 'claude-code')
      await check('serve', 'a skill run through `skilldesk serve`', checkServing);
    if (isPluginHost(program))
      await check('plugins', 'plugins and marketplaces', () => checkPlugins(program, flags.record));
    if (!isAgentId(program)) continue;
    if (program !== 'copilot-cli')
      await check('logs', 'its logs, as `usage` reads them', () => checkLogs(program));
    for (const [title, run] of Object.entries({ ...AGENT_CHECKS, ...OWN_CHECKS[program] }))
      await check('agents', title, () => run(program));
    const agent = taskAgentOf(program)?.agent;
    for (const [title, run] of Object.entries(EVAL_CHECKS))
      await check('evals', title, agent && (() => run(agent)));
  }
  if (flags.record && !flags.skills) writeForms(flags.forms, forms);
}

const [prefix] = positionals;
const programs = flags.host as Program[];
const missing = programs.filter(
  (id) => !prefix || !PROGRAM_IDS.includes(id) || !installedVersion(prefix, id),
);
if (missing.length > 0 || !flags.only.every((part) => PARTS.includes(part))) {
  console.error(
    prefix && missing.length > 0 ? `Not installed in ${prefix}: ${missing.join(', ')}\n${USAGE}` : USAGE,
  );
  process.exitCode = 2;
} else if (isIsolated()) void checkAll(prefix, programs);
else process.exitCode = rerunIsolated(prefix);
