import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { hasPython } from '../support/python';
import { folderOf, skillFile } from '../support/skills';

const EXAMPLES = path.join(import.meta.dirname, '../../skills');
const holds = (name: string, file: string) => fs.existsSync(path.join(EXAMPLES, name, file));
const names = fs
  .readdirSync(EXAMPLES)
  .filter((name) => holds(name, 'SKILL.md') || holds(name, 'manifest.json'));
const inPython = names.filter((name) => holds(name, 'main.py'));

async function json(...args: string[]) {
  return JSON.parse((await skilldesk(EXAMPLES, [...args, '--format', 'json'])).stdout);
}

/** Offline, only a routing case that is too close to call, or one that needs a model, may be skipped. */
async function expectToPass(...filters: string[]) {
  const { cases } = await json('test', ...filters);
  const maySkip = ({ kind, status }) => status === 'skipped' && ['routing', 'e2e', 'eval'].includes(kind);
  expect(cases.filter((each) => each.status !== 'passed' && !maySkip(each))).toEqual([]);
  return cases.filter(({ status }) => status === 'passed');
}

const distinct = (cases, key: string) => [...new Set(cases.map((each) => each[key]))].sort();

describe('the example skills', () => {
  it('have no finding', async () => {
    expect(await json('check')).toMatchObject({ skills: names.length, diagnostics: [] });
  });

  it('each win requests offline', async () => {
    expect(distinct(await expectToPass('--kind', 'routing'), 'skill')).toEqual(names);
  });

  it('pass their other tests', async () => {
    const others = names.filter((name) => !inPython.includes(name));
    const passed = await expectToPass('--skill', others.join(), '--kind', 'run,unit,e2e,eval');
    expect(distinct(passed, 'kind')).toEqual(['run', 'unit']);
  });

  it('pass their Python tests', async ({ skip }) => {
    skip(!hasPython(), 'Python 3 is not installed');
    const passed = await expectToPass('--skill', inPython.join(), '--kind', 'run,unit');
    expect(distinct(passed, 'skill')).toEqual(inPython);
  });

  it('cover every kind of case', async () => {
    const { cases } = await json('test', '--list');
    expect(distinct(cases, 'kind')).toEqual(['e2e', 'eval', 'routing', 'run', 'unit']);
  });
});

describe('skill-authoring', () => {
  const text = fs.readFileSync(path.join(EXAMPLES, 'skill-authoring/SKILL.md'), 'utf8');
  const commands = [...text.matchAll(/^skilldesk (.*)$/gm)].map(([, line]) =>
    line.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, '$2')),
  );
  const needsModel = (args: string[]) => args.includes('--provider');

  it('teaches commands that work in the order given', async () => {
    const folder = folderOf({
      'skills/log-digest/SKILL.md': skillFile('log-digest', 'Counts errors in a log.'),
    });
    const offline = commands.filter((args) => !needsModel(args));
    expect(offline.map(([name]) => name)).toEqual([
      'route',
      'new',
      'check',
      'explain',
      'test',
      'run',
      'test',
    ]);
    for (const args of offline) {
      const { exitCode, stderr } = await skilldesk(
        folder,
        args[0] === 'new' ? [...args, '--script', 'node'] : args,
      );
      expect(exitCode, `${args.join(' ')}: ${stderr}`).toBe(0);
    }
  });

  it('names only flags that the commands with a model have', async () => {
    expect(commands.filter(needsModel)).not.toEqual([]);
    for (const [name, ...args] of commands.filter(needsModel)) {
      const { stdout } = await skilldesk(EXAMPLES, [name, '--help']);
      for (const flag of args.filter((word) => word.startsWith('--'))) expect(stdout).toContain(`  ${flag} `);
    }
  });
});
