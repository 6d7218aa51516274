import type { Turn } from '../../skill/tests/case';

const SPEAKER = /^\s*(user|assistant|用户|助手)\s*[:：]/i;

/** Reads a conversation as people type it: `user:` or `assistant:` starts a turn, and the user speaks first. */
export function parseTurns(written: string): Turn[] {
  const turns: { role: Turn['role']; lines: string[] }[] = [{ role: 'user', lines: [] }];
  for (const line of written.split(/\r?\n/)) {
    const [label = '', speaker] = SPEAKER.exec(line) ?? [];
    if (speaker) turns.push({ role: /assistant|助手/i.test(speaker) ? 'assistant' : 'user', lines: [] });
    turns.at(-1)?.lines.push(line.slice(label.length));
  }
  return turns.map(({ role, lines }) => ({ role, text: lines.join('\n').trim() })).filter(({ text }) => text);
}
