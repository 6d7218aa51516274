import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Overlaps } from '../../../server/src/matching/overlap/overlaps';
import { surveyOf } from '../../../server/src/matching/overlap/survey';
import { nearestRivals, overlapsOf, precomputeOverlaps } from '../../../server/src/matching/rivals';
import { Checker } from '../../../server/src/rules/checker';
import { applyEdits, textAt } from '../../../server/src/base/source';
import { BILL_PARSER, INVOICE_READER } from '../../support/rivals';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const skills = (descriptions, folder = '', more = '') =>
  Object.fromEntries(
    Object.entries<string>(descriptions).map(([name, text]) => [
      `${folder}${name}/SKILL.md`,
      skillFile(name, text, more),
    ]),
  );
const reader = { 'invoice-reader': INVOICE_READER };
const parser = { 'bill-parser': BILL_PARSER };
const PAIR = skills({ ...reader, ...parser });

function overlapsIn(files) {
  const checker = new Checker(registryOf(files));
  return checker.registry.skills
    .flatMap((skill) => checker.checkSkill(skill))
    .filter(({ rule }) => rule === 'description-overlap');
}

/** The files after the first finding's fix of that title. */
function fixed(files, title) {
  const [change] = overlapsIn(files)[0]
    .fixes()
    .find((fix) => title.test(fix.title)).changes;
  const [path, text] =
    change.kind === 'create'
      ? [change.path, change.text]
      : [change.source.path, applyEdits(change.source.text, change.edits)];
  return { ...files, [path.slice(ROOT.length + 1)]: text };
}

const CHINESE = skills({
  'weekly-report': '根据本周的工作记录生成周报。当用户需要写周报、总结本周工作时使用。',
  'work-summary': '汇总一周的工作内容并写成周报。当用户想要写周报或总结本周工作时使用。',
});

describe('a finding', () => {
  test('lies on the contested words, links the rival and quotes a request', () => {
    const [finding, other] = overlapsIn(PAIR);
    expect(finding.severity).toBe('warning');
    expect(finding.message).toContain('"extract invoice totals" fits "invoice-reader"');
    expect(textAt(finding.source, finding.span)).toMatch(/^supplier invoices.*totals$/);
    expect(finding.related.map(({ source }) => source.path)).toEqual([other.source.path]);
  });

  test('quotes the trigger that both descriptions list', () => {
    const files = skills({
      'invoice-reader': `${INVOICE_READER} Triggers: "read invoices".`,
      'bill-parser': `${BILL_PARSER} Triggers: "read invoices".`,
    });
    expect(overlapsIn(files)[0].message).toContain('"read invoices"');
  });

  test('is info while the shared words leave it in doubt', () => {
    const files = skills({ ...reader, 'bill-parser': 'Files invoices.' });
    expect(overlapsIn(files).map(({ severity }) => severity)).toEqual(['info', 'info']);
  });

  test('names a subject, never a piece of a compound or a general verb', () => {
    const overlaps = new Overlaps();
    overlaps.add('a', {
      name: 'a',
      description: 'Refine or update multi-page, multi-column invoices of 2024.',
    });
    overlaps.add('b', {
      name: 'b',
      description: 'Updates and refines multi-currency, multi-tenant invoices of 2024.',
    });
    expect(overlaps.contestedWords('a', 'b')).toEqual(['invoices']);
  });

  test('is one for each skill, with every rival', () => {
    const findings = overlapsIn({ ...PAIR, ...skills({ 'payables-clerk': INVOICE_READER }) });
    expect(findings.map(({ related }) => related.length)).toEqual([2, 2, 2]);
  });

  test('is made in Chinese too', () => {
    expect(overlapsIn(CHINESE).map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringContaining('总结本周工作')),
    );
  });

  test('is made for one description under two names of a family', () => {
    expect(overlapsIn(skills({ 'acme-bills-one': BILL_PARSER, 'acme-bills-two': BILL_PARSER }))).toHaveLength(
      2,
    );
  });

  test('is made when the sentence that both have is the claim itself', () => {
    const when = 'Use when the user wants to double or halve a recipe.';
    expect(
      overlapsIn(skills({ doubler: `Scales a recipe. ${when}`, portions: `Adjusts a recipe. ${when}` })),
    ).toHaveLength(2);
  });

  test('is made when one name is an ordinary word of both descriptions', () => {
    const files = skills({
      'gluten-free': 'Adapts a recipe to be gluten-free. Use when the user bakes without wheat flour.',
      'coeliac-recipes': 'Makes a recipe gluten-free for a coeliac. Use to bake without wheat flour.',
    });
    expect(overlapsIn(files)).toHaveLength(2);
  });

  test('is the same in a file with CRLF and a byte order mark', () => {
    const seen = (files) =>
      overlapsIn(files).map(({ source, span, message }) => [textAt(source, span), message]);
    const saved = Object.entries(PAIR).map(([file, text]) => [
      file,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    expect(seen(Object.fromEntries(saved))).toEqual(seen(PAIR));
  });
});

describe('one description', () => {
  const many = (count, describe, name = (at) => `desk-job-${at}`) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), describe(at)]));
  const word = (at) => `zo${[...String(at)].map((digit) => 'bcdfghjklm'[digit]).join('')}ax`;
  const levels = (files) => overlapsIn(files).map(({ severity }) => severity);

  test.each([2, 21, 22, 600])('on %i skills gives each a short warning', (count) => {
    const findings = overlapsIn(skills(many(count, () => INVOICE_READER)));
    expect(findings.map(({ severity }) => severity)).toEqual(Array(count).fill('warning'));
    expect(Math.max(...findings.map(({ related }) => related.length))).toBeLessThanOrEqual(20);
  });

  test.each(
    Object.entries({
      'case, spacing and punctuation': (at) =>
        (at % 2 ? INVOICE_READER.toUpperCase() : INVOICE_READER).replace('. ', `${'!'.repeat(at)}  `),
      'a number': (at) => `${INVOICE_READER} Variant ${at}.`,
      'a word at the end': (at) => `${INVOICE_READER} Team ${word(at)}.`,
      'words at both ends': (at) => `${word(at)}: ${INVOICE_READER} ${word(at + 100)}`,
      'a number, in Chinese': (at) =>
        `根据本周的工作记录生成周报。当用户需要写周报、总结本周工作时使用。第${at}版`,
      'nothing, and short': () => 'Helps.',
      'nothing, and without a term': () => 'Use this when you need it.',
      'nothing, and all refusal': () => 'Do not use for scans.',
    }),
  )('is found on 40 skills where it differs in %s', (_, describe) => {
    expect(levels(skills(many(40, describe)))).toEqual(Array(40).fill('warning'));
  });

  test.each([
    ['create-invoice', 'update-invoice', INVOICE_READER, ''],
    ['create-invoice', 'update-invoice', INVOICE_READER, ' Also tax.'],
    ['csv-to-json', 'json-to-csv', 'Converts between data formats.', ''],
    ['queue-python', 'queue-java', 'Publishes messages to a queue.', ''],
    ['log-digest', 'log-summary', 'Sums up a log. Use log-digest for long logs.', ''],
  ])('is not excused by the names %s and %s', (a, b, text, more) => {
    expect(levels(skills({ [a]: text, [b]: text + more }))).toEqual(['warning', 'warning']);
  });

  test('is found among many of a family, which stay quiet', () => {
    const about = (subject) =>
      `Automates ${subject} chores through the Nimbus gateway. Lists its actions first.`;
    const family = many(
      60,
      (at) => about(word(at)),
      (at) => `${word(at)}-automation`,
    );
    const findings = overlapsIn(skills({ ...family, robot: about('office'), butler: about('office') }));
    expect(findings.map(({ source }) => source.path.split('/').at(-2))).toEqual(['butler', 'robot']);
  });

  test('is found behind many that do not count, also by a survey', async () => {
    const hidden = skills(
      many(40, () => INVOICE_READER),
      '',
      'disable-model-invocation: true',
    );
    const registry = registryOf({ ...hidden, ...skills({ abacus: INVOICE_READER, zephyr: INVOICE_READER }) });
    const rivals = (inputs?) =>
      registry.skills.flatMap((one) => overlapsOf(registry, one, inputs)).map(({ skill }) => skill.name);
    expect(rivals()).toEqual(['zephyr', 'abacus']);
    expect(rivals(await precomputeOverlaps(registry, async (cards) => surveyOf(cards)))).toEqual([
      'zephyr',
      'abacus',
    ]);
  });

  test('leaves a swapped word in doubt where the names are of one family', () => {
    const family = (count) =>
      skills(
        many(
          count,
          (at) => `${INVOICE_READER} Team ${word(at)}.`,
          (at) => `desk-job-${word(at + 100)}`,
        ),
      );
    expect(levels(family(5))).toEqual([]);
    expect(levels(family(40))).toEqual(Array(40).fill('info'));
  });

  test('is no warning for a few versions of a product', () => {
    const upgrade = (at) =>
      `Upgrades an app to Nimbus ${at}, rewriting its deprecated calls and its settings.`;
    expect(levels(skills(many(3, upgrade, (at) => `nimbus-${at}-upgrade`)))).not.toContain('warning');
  });
});

describe('a copy of a skill', () => {
  const rulesAt = (...folders) => {
    const text = skillFile('invoice-reader', INVOICE_READER);
    const checker = new Checker(
      registryOf(Object.fromEntries(folders.map((one) => [`${one}/SKILL.md`, text]))),
    );
    return checker.registry.skills
      .flatMap((skill) => checker.checkSkill(skill).map(({ rule }) => rule))
      .filter((rule) => ['duplicate-name', 'description-overlap'].includes(rule))
      .sort();
  };

  test.each([
    ['invoice-reader', 'invoice-reader copy'],
    ['skills/invoice-reader', 'skills/invoice-reader-2'],
    ['.claude/skills/invoice-reader', '.claude/skills/draft'],
    ['.agents/skills/invoice-reader', '.agents/skills/old/invoice-reader'],
  ])('is reported in %s and %s', (...folders) => {
    expect(rulesAt(...folders)).toEqual([
      'description-overlap',
      'description-overlap',
      'duplicate-name',
      'duplicate-name',
    ]);
  });

  test.each([
    ['.claude/skills/invoice-reader', '.agents/skills/invoice-reader'],
    ['skills/invoice-reader', '.claude/skills/invoice-reader'],
    ['skills/claude/invoice-reader', 'skills/codex/invoice-reader'],
    ['plugins/a/skills/invoice-reader', 'plugins/b/skills/invoice-reader'],
  ])('is a mirror in %s and %s', (...folders) => {
    expect(rulesAt(...folders)).toEqual([]);
  });
});

const client = (language) =>
  `Client library for the Nimbus queue in ${language}. Use to publish messages, read a queue and retry failed messages.`;
const ticket = (verb) =>
  `Use to ${verb} a ticket in the support desk, given its title, priority and customer.`;
const STOCK =
  'Part of the Nimbus suite, and needs its command line installed, licensed and signed in to a workspace.';
const formal = (job) =>
  `${job}. This skill should be used when the user explicitly asks for help and wants a complete, professional result.`;

test.each(
  Object.entries({
    'languages of one family': skills({ 'nimbus-py': client('Python'), 'nimbus-java': client('Java') }),
    'subjects of one family': skills({
      'nimbus-mail-send': 'Nimbus: sends mail to a colleague.',
      'nimbus-fax-send': 'Nimbus: sends a fax to a colleague.',
    }),
    'opposite actions': skills({ 'create-ticket': ticket('create'), 'delete-ticket': ticket('delete') }),
    'opposite conversions': skills({
      'csv-to-json': 'Converts CSV files to JSON.',
      'json-to-csv': 'Converts JSON files to CSV.',
    }),
    'subjects that are named in English and described in Chinese': skills({
      flight_booking: '预订机票。当用户需要预订航班时使用。',
      hotel_booking: '预订酒店。当用户需要预订酒店住宿时使用。',
    }),
    'a part named after the whole': skills({
      'book-table': 'Books a table at a restaurant.',
      'book-table-step': 'Counts the characters of a text.',
    }),
    'namesakes with different jobs': {
      ...skills({ 'trip-planner': 'Books flights and hotels.' }, 'a/'),
      ...skills({ 'trip-planner': 'Works out a packing list for a trip.' }, 'b/'),
    },
    'a family whose subjects are everyday words': skills(
      Object.fromEntries(
        ['skills', 'tools'].map((kind) => [
          `suggest-nimbus-catalog-${kind}`,
          `Suggests ${kind} from the Nimbus catalog that suit this repository, and flags outdated ${kind}.`,
        ]),
      ),
    ),
    boilerplate: skills({ poet: formal('Rhymes verse'), plumber: formal('Sizes drain pipes') }),
    'a stock sentence': skills({
      poet: `Rhymes verse for a card. ${STOCK}`,
      plumber: `Sizes drain pipes for a house. ${STOCK}`,
    }),
    'a named rival': skills({ ...reader, 'bill-parser': `${BILL_PARSER} For scans, see invoice-reader.` }),
    'a stated boundary': skills({
      ...reader,
      'scan-reader': `${BILL_PARSER} Reads a scan.`,
      'invoice-reader': `${INVOICE_READER} Not for scans.`,
    }),
    copies: { ...skills(reader, '.claude/skills/'), ...skills(reader, '.agents/skills/') },
    'an older copy': {
      ...skills(reader, 'old/'),
      ...skills({ 'invoice-reader': `${INVOICE_READER} Also tax.` }),
    },
    'different hosts': { ...skills(reader, '.claude/skills/'), ...skills(parser, '.gemini/skills/') },
    'different projects': { ...skills(reader, 'a/.claude/skills/'), ...skills(parser, 'b/.claude/skills/') },
    'a disabled rival': { ...skills(reader), ...skills(parser, '', 'enabled: false') },
    'a rival called only by name': {
      ...skills(reader),
      ...skills(parser, '', 'disable-model-invocation: true'),
    },
  }),
)('is quiet on %s', (_, files) => {
  expect(overlapsIn(files)).toEqual([]);
});

describe('the actions', () => {
  test('open both skills and simulate the request', () => {
    const followUps = overlapsIn(PAIR)[0]
      .fixes()
      .map(({ followUp }) => followUp);
    expect(followUps).toContainEqual({ kind: 'route', request: 'extract invoice totals' });
    expect(followUps[0].paths).toEqual([
      expect.stringContaining('bill-parser'),
      expect.stringContaining('invoice-reader'),
    ]);
  });

  test.each([
    [PAIR, '". Not for ___ (use invoice-reader).'],
    [CHINESE, '使用。不适用于 ___（请用 work-summary）。'],
  ])('add a boundary, which is reported until it is finished', (files, sentence) => {
    const begun = fixed(files, /Add a sentence/);
    const [finding, ...others] = overlapsIn(begun);
    expect(finding.source.text).toContain(sentence);
    expect([textAt(finding.source, finding.span), others]).toEqual(['___', []]);
    const finished = Object.entries<string>(begun).map(([file, text]) => [
      file,
      text.replace('___', 'faxes'),
    ]);
    expect(overlapsIn(Object.fromEntries(finished))).toEqual([]);
  });

  test.each([{}, { 'skilldesk.yaml': '# Ours\r\nacceptedOverlaps:\r\n  - [a, b]\r\n' }])(
    'accept the pair for good',
    (config) => {
      const files = fixed({ ...PAIR, ...config }, /Accept/);
      expect(overlapsIn(files)).toEqual([]);
      expect(files['skilldesk.yaml'].startsWith(config['skilldesk.yaml'] ?? 'acceptedOverlaps')).toBe(true);
    },
  );
});

test('the nearest rivals include those that do not overlap, but no copy', () => {
  const others = { 'invoice-mailer': 'Mails an invoice to a customer.', poet: 'Rhymes verse.' };
  const registry = registryOf({ ...PAIR, ...skills(others), ...skills(reader, 'old/') });
  const rivals = nearestRivals(registry, registry.named('invoice-reader')[0]);
  expect(rivals.map(({ skill }) => skill.name)).toEqual(['bill-parser', 'invoice-mailer']);
  expect(rivals[1].contestedWords).toEqual(['invoices']);
});

test('after any changes, overlaps are those of a fresh index', () => {
  const words = fc.constantFrom(
    ...'tax bill scan mail fax poem rhyme pipe drain oven bread yeast 周报 请假'.split(' '),
  );
  const joined = (joint, maxLength) =>
    fc.array(words, { minLength: 1, maxLength }).map((parts) => parts.join(joint));
  const change = fc.tuple(
    fc.nat(24),
    fc.option(fc.record({ name: joined('-', 2), description: joined(' ', 7) })),
  );
  let found = 0;
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const apply = (overlaps, [id, card]) => {
        overlaps.remove(id);
        if (card) overlaps.add(id, { ...card, location: String(id) });
      };
      const report = (overlaps) =>
        Array.from({ length: 25 }, (_, id) => [overlaps.overlapping(id), overlaps.nearest(id)]);
      const [edited, fresh] = [new Overlaps(), new Overlaps()];
      for (const step of changes) {
        apply(edited, step);
        edited.overlapping(step[0]);
      }
      for (const step of new Map(changes)) apply(fresh, step);
      expect(report(edited)).toEqual(report(fresh));
      found += report(fresh).flatMap(([overlapping]) => overlapping).length;
    }),
    { numRuns: 60 },
  );
  expect(found).toBeGreaterThan(100);
});
