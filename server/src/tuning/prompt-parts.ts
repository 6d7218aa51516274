import type { ChatRequest } from '../engines/models/chat';
import type { Skill } from '../skill/skill';

const MAX_INSTRUCTIONS_LENGTH = 1500;

/** What a model is told of the skill that it works on. */
export interface SkillSummary {
  readonly name: string;
  readonly description: string;
  /** The start of the body, which says what the skill can really do. */
  readonly instructions: string;
}

export function summaryOf({ name, description, markdown }: Skill): SkillSummary {
  const body = markdown?.source.text.slice(markdown.bodyStart).replaceAll('\r\n', '\n').trim() ?? '';
  return { name, description, instructions: body.slice(0, MAX_INSTRUCTIONS_LENGTH).toWellFormed() };
}

export function nameAndDescription({ name, description }: Skill): Omit<SkillSummary, 'instructions'> {
  return { name, description };
}

/** JSON keeps a skill's text from being read as instructions. The task comes last, where small models notice it. */
export function questionOf(system: string, material: object, task: string): ChatRequest {
  return { system, messages: [{ role: 'user', text: `${JSON.stringify(material)}\n\n${task}` }] };
}

/** Names Chinese outright, because a small model follows the prompt's English when only told to match. */
export function languageOf(text: string): string {
  const isChinese =
    /\p{Script=Han}{2}/u.test(text) && !/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text);
  const han = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  const latinWords = text.match(/[a-z]+/gi)?.length ?? 0;
  return isChinese && han > latinWords ? 'Chinese' : 'the language of the text you are given';
}
