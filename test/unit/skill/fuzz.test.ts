import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { entriesOf, itemsOf, nodeAt, valueOf } from '../../../server/src/formats/node';
import { parseData } from '../../../server/src/formats/parse';
import { bodyStartOf, readFrontmatter } from '../../../server/src/skill/frontmatter';
import { blocksOf } from '../../../server/src/skill/markdown';
import { positionAt, sourceFrom } from '../../../server/src/base/source';
import { scraps } from '../../support/scraps';

const runs = { numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

function spansIn(node) {
  if (!node) return [];
  const entries = entriesOf(node).flatMap(({ keySpan, value }) => [keySpan, ...spansIn(value)]);
  return [node.span, ...entries, ...itemsOf(node).flatMap(spansIn)];
}

function expectWithin(outer, spans) {
  expect(
    spans.filter(({ start, end }) => !(outer.start <= start && start <= end && end <= outer.end)),
  ).toEqual([]);
}

describe.each(['yaml', 'json'])('%s', (format) => {
  const parse = (text) => parseData(sourceFrom(`/a.${format}`, text));

  it('places every value and fault inside the text, whatever it is', () => {
    const property = fc.property(scraps, (text) => {
      const { root, faults, span } = parse(text);
      expectWithin(span, [...spansIn(root), ...faults.map((fault) => fault.span)]);
    });
    fc.assert(property, runs);
  });

  it('reads back what a library wrote', () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (generated) => {
      const value = JSON.parse(JSON.stringify(generated));
      const { root, faults } = parse(format === 'json' ? JSON.stringify(value) : stringify(value));
      expect([valueOf(root), faults]).toEqual([value, []]);
    });
    fc.assert(property, runs);
  });
});

describe('frontmatter', () => {
  const read = (text) => readFrontmatter(sourceFrom('/SKILL.md', text));

  it('places everything before the body, whatever it is', () => {
    const property = fc.property(scraps, scraps, (inside, after) => {
      const frontmatter = read(`---\n${inside}\n---\n${after}`);
      const spans = [...spansIn(frontmatter.root), ...frontmatter.faults.map((fault) => fault.span)];
      expectWithin({ start: 0, end: bodyStartOf(frontmatter) }, spans);
    });
    fc.assert(property, runs);
  });

  it('lets no mistake in one line hide the keys around it', () => {
    const line = scraps.map((text) => text.replace(/[\r\n]/g, ''));
    const property = fc.property(line, fc.constantFrom('\n', '\r\n'), (typed, end) => {
      const { root } = read(['---', 'first: a', `middle: ${typed}`, 'last: b', '---', ''].join(end));
      expect(['first', 'last'].map((key) => nodeAt(root, key)?.value)).toEqual(['a', 'b']);
    });
    fc.assert(property, runs);
  });
});

describe('Markdown', () => {
  const blocksIn = (text) => {
    const source = sourceFrom('/SKILL.md', text);
    return { source, blocks: blocksOf({ source, frontmatter: undefined, bodyStart: 0 }) };
  };

  it('gives blocks in order and apart, whatever the text', () => {
    const property = fc.property(scraps, (text) => {
      const { source, blocks } = blocksIn(text);
      const edges = blocks.flatMap(({ span, content = span }) => [
        span.start,
        content.start,
        content.end,
        span.end,
      ]);
      const all = [0, ...edges, source.text.length];
      expect(all).toEqual(all.toSorted((a, b) => a - b));
    });
    fc.assert(property, runs);
  });

  it('finds the headings and fences that a full parser finds', () => {
    const line = fc.constantFrom(
      '# A',
      '  ## B',
      '#no',
      '####### no',
      '```',
      '````',
      '```js',
      '``` a`b',
      '~~~',
      '~~~~ x',
      'text',
      '',
    );
    const property = fc.property(fc.array(line), fc.constantFrom('\n', '\r\n'), (lines, end) => {
      const { source, blocks } = blocksIn(lines.join(end));
      const tokens = new MarkdownIt()
        .parse(source.text, {})
        .filter(({ type }) => /^(heading_open|fence)$/.test(type));
      expect(blocks.map(({ span }) => positionAt(source, span.start).line)).toEqual(
        tokens.map(({ map }) => map[0]),
      );
    });
    fc.assert(property, runs);
  });
});
