import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { select } from '../../server/src/cli/selection';
import { applyEdits, textAt } from '../../server/src/base/source';

const WORD = /[a-z]{3,}|\p{Script=Han}/giu;
const COMMON_SHARE = 0.03;

/**
 * Ten versions of a collection that are not copies. In each, every uncommon word of the names and
 * descriptions is traded for another of about the same frequency, so lengths, phrasing, families and
 * the vocabulary stay real while the subjects differ. Bodies and other files are kept.
 */
export function tenfold(folder: string) {
  const target = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-tenfold-'));
  process.once('exit', () => fs.rmSync(target, { recursive: true, force: true }));
  const { skills } = select([folder]);
  const counts = new Map<string, number>();
  for (const { name, description } of skills) {
    for (const word of new Set(`${name} ${description}`.toLowerCase().match(WORD)))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const uncommon = [...counts]
    .filter(([, count]) => count < skills.length * COMMON_SHARE)
    .sort((a, b) => b[1] - a[1]);
  const scripts = [true, false].map((isHan) =>
    uncommon.map(([word]) => word).filter((word) => word.length < 3 === isHan),
  );

  for (let version = 0; version < 10; version++) {
    const trades = new Map(scripts.flatMap((words) => tradesAmong(words, version)));
    const vary = (text: string) => text.replace(WORD, (word) => trades.get(word.toLowerCase()) ?? word);
    const copy = path.join(target, `version-${version}`);
    fs.cpSync(folder, copy, { recursive: true });
    // Deepest first, so that a rename never moves a folder that is still to come.
    for (const skill of skills.toSorted((a, b) => b.folder.length - a.folder.length)) {
      const file = path.join(copy, path.relative(folder, skill.file));
      const fields = ['name', 'description'].flatMap((key) => skill.fields.get(key) ?? []);
      const spans = fields.filter(({ source }) => source === skill.source).map(({ value }) => value.span);
      const edits = spans.map((span) => ({ span, text: vary(textAt(skill.source, span)) }));
      fs.chmodSync(file, 0o644);
      fs.writeFileSync(file, applyEdits(skill.source.text, edits));
      const renamed = path.join(file, '../..', vary(skill.folderName));
      if (!fs.existsSync(renamed)) fs.renameSync(path.dirname(file), renamed);
    }
  }
  return target;
}

/** A seeded shuffle within each run of 50 words; none for version 0. */
function tradesAmong(words: string[], seed: number) {
  if (seed === 0) return [];
  const order = (word: string) => createHash('sha1').update(`${seed}${word}`).digest().readUInt32BE();
  const shuffled = words
    .map((word, position) => ({ word, run: Math.floor(position / 50), order: order(word) }))
    .sort((a, b) => a.run - b.run || a.order - b.order);
  return words.map((word, position) => [word, shuffled[position].word] as const);
}
