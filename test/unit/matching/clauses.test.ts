import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clausesOf } from '../../../server/src/matching/clauses';
import { termsOf, wordsOf } from '../../../server/src/matching/words';

const claimed = (text) => clausesOf(text).claims.replace(/\s+/g, ' ').trim();

test.each([
  ['Crops photos. Not for video (use clip-cutter).', 'Crops photos.'],
  ['Crops photos. DO NOT USE FOR: video, e.g. MP4 files. Keeps EXIF.', 'Crops photos. Keeps EXIF.'],
  ['Crops photos. For video, see clip-cutter.', 'Crops photos.'],
  ['Crops photos; use clip-cutter for video.', 'Crops photos;'],
  ['Crops photos (not for video) and keeps EXIF.', 'Crops photos ( ) and keeps EXIF.'],
  ['Crops photos. If it is a video, use ffmpeg instead.', 'Crops photos.'],
  ["Crops photos. Doesn't handle video.", 'Crops photos.'],
  ['Crops photos, not video.', 'Crops photos,'],
  ['Not for video; use when a photo is too wide.', '; use when a photo is too wide.'],
  ['Crops photos.\nDo not use for:\n- video\n- audio', 'Crops photos.'],
  ['裁剪照片。不适用于视频剪辑。保留拍摄信息。', '裁剪照片。 保留拍摄信息。'],
  ['裁剪照片，不处理视频。', '裁剪照片，'],
  ['裁剪照片。视频请用 clip-cutter。', '裁剪照片。'],
])('leaves the refusal out of %j', (description, claims) => {
  expect(claimed(description)).toBe(claims);
});

test.each([
  "Use it even if they don't use the word crop.",
  'Use when the printer does not respond.',
  'For teams that use Jira, writes tickets.',
  'For any photo, use this skill.',
  'Crops photos, not just squares.',
  '当用户问自己适不适合跑步时使用。',
])('finds no refusal in %j', (description) => {
  expect(clausesOf(description)).toEqual({ claims: description, refusals: '' });
});

test('claims keep their offsets, and words lie where they say', () => {
  const pieces = fc.constantFrom(
    'Not for ',
    '. ',
    '(',
    ')',
    '不适用',
    '。',
    'use a-b',
    ' .NET',
    'net',
    'aB',
    '\n',
    '😀',
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const text = parts.join('');
      const { claims } = clausesOf(text);
      expect(claims).toHaveLength(text.length);
      for (const { term, start, end } of wordsOf(claims))
        expect(termsOf(text.slice(start, end))).toContainEqual(term);
    }),
  );
});

test.each([
  ['Résumés', 'resume'],
  ['ＰＤＦ', 'pdf'],
  ['C#', '.NET'],
  ['k8s', 'Kubernetes'],
])('reads %s as %s', (one, other) => {
  const keys = (text) => termsOf(text).map(({ key }) => key);
  expect(keys(one)).toHaveLength(1);
  expect(keys(one)).toEqual(keys(other));
});
