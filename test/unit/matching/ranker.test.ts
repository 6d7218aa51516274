import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prepareQuery } from '../../../server/src/matching/query';
import { FITS } from '../../../server/src/matching/verdict';
import { Ranker } from '../../../server/src/matching/ranker';
import { rankerFor } from '../../../server/src/matching/listing-ranker';
import { termsOf } from '../../../server/src/matching/words';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const cropper = {
  name: 'photo-cropper',
  description: 'Crops and straightens photos. Not for trimming video clips (use clip-cutter).',
};
const cutter = { name: 'clip-cutter', description: 'Trims video clips to a start and an end.' };
const leave = { name: 'leave_request', description: '提交请假申请，查询剩余年假。不适用于报销。' };
const translator = { name: 'interpreter', description: 'Translates an article into another language.' };
const ranker = Ranker.of([cropper, cutter, leave, translator]);
const rank = (text, options?) => ranker.rank(prepareQuery(text), options);

describe('ranking', () => {
  test.each([
    ['Please crop this photo', cropper],
    ['straighen my pictures', cropper],
    ['trimming a video clip', cutter],
    ['我还剩几天年假？', leave],
    ['帮我 crop 一下这张 photo', cropper],
    ['translating articles', translator],
    ['Who won the cup in 1998?', undefined],
    ['', undefined],
  ])('%j', (text, winner) => {
    expect(rank(text).winner).toBe(winner);
  });

  test.each([
    ['new', 'news'],
    ['organize', 'organ'],
    ['organization', 'organic'],
    ['university', 'universe'],
    ['import', 'important'],
    ['author', 'authorization'],
    ['experiments', 'experience'],
    ['animation', 'animals'],
    ['general', 'generate'],
  ])('keeps %j and %j apart', (one, other) => {
    expect(termsOf(one)[0].key).not.toBe(termsOf(other)[0].key);
  });

  test.each([
    ['organize', 'organisations'],
    ['university', 'universities'],
    ['customer', 'customers'],
    ['authorized', 'authorisation'],
  ])('reads %j and %j as one word', (one, other) => {
    expect(termsOf(one)[0].key).toBe(termsOf(other)[0].key);
  });

  test('shows the matched words as the request writes them', () => {
    expect(rank('Cropping two Photos').candidates[0].matchedWords.toSorted()).toEqual(['Cropping', 'Photos']);
    expect(rank('查询剩余年假').candidates[0].matchedWords).toEqual(['查询剩余年假']);
  });

  test('counts a refused word against the skill', () => {
    const scored = (text) => Ranker.of([cropper]).rank(prepareQuery(text)).candidates[0];
    expect(scored('crop photos from a video').excludedWords).toEqual(['video']);
    expect(scored('crop photos from a video').score).toBeLessThan(scored('crop photos from a zebra').score);
    expect(scored('trim video clips')).toBeUndefined();
  });

  test('calls a tie close, and breaks it by name whatever the order', () => {
    const twins = ['twin-b', 'twin-a'].map((name) => ({ ...cutter, name }));
    for (const cards of [twins, twins.toReversed()])
      expect(Ranker.of(cards).rank(prepareQuery('trim a clip'))).toMatchObject({
        verdict: 'close',
        winner: { name: 'twin-a' },
      });
  });

  test('leaves out what the filter refuses', () => {
    expect(rank('trim a clip', { filter: (card) => card !== cutter }).winner).toBeUndefined();
  });

  test('learns from examples, but not from the one under test', () => {
    const examples = [
      { query: 'make it shorter', use: true },
      { query: 'trim my beard', use: false },
    ];
    const ask = (own, text, options?) =>
      Ranker.of([{ ...cutter, examples: own }, leave]).rank(prepareQuery(text), options);
    expect(ask(examples, 'make it shorter').winner?.name).toBe('clip-cutter');
    expect(ask(examples, 'trim my beard').winner).toBeUndefined();
    for (const example of examples) {
      const scores = ({ candidates }) => candidates.map(({ score, matchedWords }) => [score, matchedWords]);
      const rest = examples.filter((other) => other !== example);
      expect(scores(ask(examples, example.query, { withoutOwnExample: true }))).toEqual(
        scores(ask(rest, example.query)),
      );
    }
  });
});

describe('judging', () => {
  const twin = { ...cutter, name: 'clip-chopper' };
  test.each([
    ['trim a video clip', cutter, false, 'picked'],
    ['crop a photo', cutter, false, 'not-picked'],
    ['crop a photo', cutter, true, 'not-picked'],
    ['trim a video clip', cutter, true, 'picked'],
    ['Who won the cup?', cutter, false, 'not-picked'],
    ['Who won the cup?', undefined, false, 'picked'],
    ['crop a photo', undefined, false, 'not-picked'],
  ])('%j for %o', (text, skill, expectsOther, outcome) => {
    expect(ranker.judge(prepareQuery(text), skill, { expectsOther }).outcome).toBe(outcome);
  });

  test.each([true, false])('does not decide between equals', (expectsOther) => {
    expect(
      Ranker.of([cutter, twin]).judge(prepareQuery('trim a video'), cutter, { expectsOther }).outcome,
    ).toBe('too-close');
  });
});

test('after any changes, it ranks as a fresh ranker does', () => {
  const text = fc
    .array(fc.constantFrom('crop', 'photo', 'photon', 'video', 'videoclip', 'trim', '年假', '. Not for'), {
      maxLength: 6,
    })
    .map((words) => words.join(' '));
  const card = fc.record({
    description: text,
    examples: fc.array(fc.record({ query: text, use: fc.boolean() }), { maxLength: 2 }),
  });
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.option(card))),
      text,
      (changes, request) => {
        const [edited, fresh] = [new Ranker(), new Ranker()];
        const apply = (to, steps) =>
          steps.forEach(([name, next]) => (next ? to.add(name, { name, ...next }) : to.remove(name)));
        const query = prepareQuery(request);
        for (const change of changes) {
          edited.rank(query);
          apply(edited, [change]);
        }
        apply(fresh, [...new Map(changes)]);
        for (const { skill, score } of fresh.rank(query).candidates)
          if (score >= FITS) expect(edited.reachOf(skill)(query)).toBe(true);
        expect(edited.rank(query)).toEqual(fresh.rank(query));
        expect(edited.winner(query)).toBe(fresh.rank(query).winner);
      },
    ),
  );
});

describe('over a registry', () => {
  const winner = (registry, host, text) => rankerFor(registry, host).winner(prepareQuery(text))?.name;

  test('sees only what the host shows its model', () => {
    const registry = registryOf({
      'helper/SKILL.md': skillFile('helper', 'Trims video clips.', 'usage: [rotate a photo]'),
    });
    expect(winner(registry, 'spec', 'trim a video')).toBe('helper');
    expect(winner(registry, 'codex', 'trim a video')).toBeUndefined();
    expect(winner(registry, 'spec', 'rotate a photo')).toBeUndefined();
    expect(winner(registry, 'custom', 'rotate a photo')).toBe('helper');
  });

  test('follows an edit', () => {
    const registry = registryOf({ 'helper/SKILL.md': skillFile('helper', 'Trims video clips.') });
    expect(winner(registry, 'spec', 'trim a video')).toBe('helper');
    registry.workspace.write(`${ROOT}/helper/SKILL.md`, skillFile('helper', 'Crops photos.'));
    registry.edited(`${ROOT}/helper/SKILL.md`);
    expect(winner(registry, 'spec', 'trim a video')).toBeUndefined();
    expect(winner(registry, 'spec', 'crop a photo')).toBe('helper');
  });
});
