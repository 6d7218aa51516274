import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it } from 'vitest';
import { percent } from '../../../server/src/base/labels';
import { metricsOf } from '../../../server/src/testing/metrics';
import { confusionOf } from '../../../server/src/testing/report/confusion';
import { junitOf } from '../../../server/src/testing/report/junit';
import { reportMarkup, reportPage } from '../../../server/src/testing/report/render';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';

function routed(skill, expected, chosen, more = {}) {
  const expect = ['none', 'other'].includes(expected)
    ? { kind: expected }
    : { kind: 'skill', name: expected };
  const isRight = expected === 'other' ? chosen !== skill : (chosen ?? 'none') === expected;
  const place = {
    skill,
    skillFile: `/project/${skill}/SKILL.md`,
    file: `/project/${skill}/tests/set.json`,
    line: 2,
  };
  return {
    case: { id: 'id', kind: 'routing', name: 'query', query: 'query', ...place, expect, ...more },
    status: isRight ? 'passed' : 'failed',
    message: '',
    durationMs: 5,
    routing: { choices: [chosen], chosen },
    trace: {},
  };
}

const unmeasured = (status, message) => ({ ...routed('a', 'a', 'a'), status, message, routing: undefined });

function runOf(results) {
  const setup = { engine: 'model', model: 'm', host: 'spec', strategy: 'listing', runs: 3, threshold: 0.5 };
  return {
    version: 1,
    startedAt: '2026-01-02T03:04:05.000Z',
    durationMs: 9,
    setup,
    isCancelled: false,
    results,
  };
}

const SUBJECTS = [{ name: 'lonely', file: '/project/lonely/SKILL.md', boundary: '/project', cases: 0 }];

describe('metrics', () => {
  it('charge a lost request to its skill and to the one that took it', () => {
    const { skills, precision, recall } = metricsOf([
      routed('a', 'a', 'a'),
      routed('a', 'a', 'b'),
      routed('a', 'a', null, { weight: 0.5 }),
      routed('a', 'other', 'a'),
      routed('a', 'other', 'b'),
      routed('a', 'b', 'b'),
      routed('a', 'none', 'b'),
      unmeasured('errored', ''),
    ]);
    expect(skills).toMatchObject([
      { name: 'a', truePositives: 1, falsePositives: 1, falseNegatives: 1.5, total: 8 },
      { name: 'b', truePositives: 1, falsePositives: 2, falseNegatives: 0, total: 0 },
    ]);
    expect([precision, recall]).toEqual([2 / 5, 2 / 3.5]);
  });

  it("count each of an agent's answers against the simulation", () => {
    const result = {
      ...routed('a', 'a', 'a'),
      routing: { choices: ['a', 'a', null], chosen: 'a', simulated: 'a' },
    };
    expect(metricsOf([result, routed('a', 'a', 'a')]).agreement).toEqual({ agreed: 2, compared: 3 });
    expect(reportMarkup(runOf([result]), [])).toContain('Simulation matched the agent');
  });

  it('never round up to 100%', () => {
    expect([0.9999, 0.29, 1].map(percent)).toEqual(['99.9%', '29%', '100%']);
  });
});

it('keeps the matrix small at 200 skills, and loses no mistake', () => {
  const results = Array.from({ length: 200 }, (_, n) => [
    routed(`s${n}`, `s${n}`, `s${n}`),
    routed(`s${n}`, `s${n}`, `s${(n + 1) % 200}`),
  ]);
  const { rows, columns, mistakes, hiddenSkills } = confusionOf([
    ...results.flat(),
    routed('s150', 's150', 's151'),
  ]);
  expect([rows.length, columns.length, mistakes.length, hiddenSkills]).toEqual([20, 21, 200, 180]);
  expect(rows[0].expected).toBe('s150');
  expect(rows[0].cells.slice(0, 3).map((pairs) => pairs[0]?.results.length)).toEqual([1, 2, undefined]);
});

it('shows no mistake in the matrix where an alternative took the request', () => {
  const either = { expect: { kind: 'skill', name: 'a', alternatives: ['b'] } };
  const { mistakes } = confusionOf(['b', 'c'].map((chosen) => routed('a', 'a', chosen, either)));
  expect(mistakes).toMatchObject([{ expected: 'a', chosen: 'c' }]);
});

describe('output', () => {
  const text = '<img src=x> & "q" ]]> \u0001 中';
  const call = {
    purpose: 'route',
    run: 1,
    preamble: `LISTING ${text}`,
    prompt: text,
    reply: text,
    latencyMs: 3,
  };
  const rival = { name: text, file: '/project/b/SKILL.md', line: 3 };
  const run = runOf([
    {
      ...routed(text, text, 'b', { name: text, query: text }),
      message: text,
      rival,
      trace: { calls: [call, call] },
    },
    unmeasured('errored', 'down'),
    unmeasured('skipped', 'true'),
    routed('a', 'a', 'a'),
  ]);

  it("is a page that holds users' text as text, needs nothing else and names no path of the machine", () => {
    const page = reportPage(run, SUBJECTS);
    expect(page).not.toMatch(/<img|<script|<link| style=|\/project/);
    expect(page.match(/LISTING/g)).toHaveLength(1);
    expect(page).toContain('lonely');
  });

  it('opens the queries behind a cell, and files in the editor', () => {
    const markup = reportMarkup(runOf([routed('a', 'a', 'b', { query: 'behind the cell' })]), SUBJECTS);
    const [, id] = /class="cell wrong[^>]*popovertarget="([^"]+)"/.exec(markup);
    expect(markup).toMatch(
      new RegExp(`id="${id}" popover.*behind the cell.*data-file="/project/a/tests/set.json"`),
    );
  });

  it('is well-formed JUnit that tells errors from failures', async () => {
    const xml = await junitOf(run, '/project');
    expect(XMLValidator.validate(xml)).toBe(true);
    const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml);
    expect(testsuites).toMatchObject({ tests: '4', failures: '1', errors: '1', skipped: '1' });
    expect(testsuites.testsuite[0].testcase.failure.message).toBe(text.replace('\u0001', '\uFFFD'));
    expect(testsuites.testsuite[1].testcase).toMatchObject([
      { error: { message: 'down' } },
      { skipped: { message: 'true' } },
      { file: 'a/tests/set.json' },
    ]);
  });

  it('gives repeated JUnit cases names of their own', async () => {
    const [first] = run.results;
    const results = ['a', 'a (2)', 'a'].map((name) => ({ ...first, case: { ...first.case, name } }));
    const xml = await junitOf({ ...run, results }, '/project');
    const names = [...xml.matchAll(/<testcase [^>]*? name="(.*?)"/g)].map(([, name]) => name);
    expect(names).toEqual(['a', 'a (2)', 'a (3)']);
  });

  it('is JSON that reads back as the same run', async () => {
    const saved = JSON.stringify(runAsJson(run, '/project'));
    expect(saved).not.toContain('/project');
    expect(saved.match(/LISTING/g)).toHaveLength(1);
    expect(await parseRun(saved, '/project', 'run.json')).toEqual(run);
    for (const bad of ['{', '[]', saved.replace('"version":1', '"version":2')])
      await expect(parseRun(bad, '/project', 'run.json')).rejects.toThrow('run.json is not a test run');
  });
});
