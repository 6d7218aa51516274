import fc from 'fast-check';
import { countTokens as libraryCount } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, it } from 'vitest';
import { countTokens } from '../../../server/src/skill/tokens';

const SENTENCES = [
  "Plans a week's meals. Use when the user asks what to cook, or pastes a SHOPPING list.",
  '根据会议录音整理纪要。当用户要求总结会议或列出待办事项时使用。',
  'Suunnittelee viikon ateriat ja kirjoittaa ostoslistan, kun käyttäjä kysyy ruoasta.',
  'Составляет список покупок на неделю.',
  'Triggers: "v2.10", `azd up`, 0x1F9A, <|endoftext|>, 🧪🫖\r\n\tdone',
];

it('counts as the tokenizer library does', () => {
  const piece = fc.oneof(fc.constantFrom(...SENTENCES, ' ', '\n', "'s"), fc.string({ unit: 'grapheme' }));
  const property = fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
    const text = pieces.join('');
    expect(countTokens(text)).toBe(libraryCount(text, { disallowedSpecial: new Set() }));
  });
  fc.assert(property, { numRuns: 300 });
});
