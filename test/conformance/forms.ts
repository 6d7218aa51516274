import fs from 'node:fs';
import path from 'node:path';
import { readJsonLines } from '../support/files';
import type { Program } from './sandbox';

/** The name and description that a host loads, or null. */
export type Answer = [name: string, description: string] | null;

/** One way to write a SKILL.md, and what each real program made of it. NAME stands for the folder's name. */
export interface Form extends Partial<Record<Program, Answer>> {
  text: string;
  encoding?: BufferEncoding;
  /** The hosts whose profile is known to get this form wrong. */
  unmodelled?: Program[];
}

export const FORMS_FILE = path.join(__dirname, 'forms.jsonl');

export function readForms(file = FORMS_FILE): Form[] {
  return readJsonLines(file);
}

/** Real skills as forms. Their names are replaced, as some hosts keep only one skill of each name. */
export function formsIn(folder: string): Form[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => path.basename(file) === 'SKILL.md')
    .map((file) => fs.readFileSync(path.join(folder, file), 'utf8'))
    .map((text) => ({ text: text.replace(/^(name: *["']?)[\w-]+/m, '$1NAME') }));
}

export function writeForms(file: string, forms: Form[]) {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const visible = (json: string) =>
    json.replace(/(?! )[\p{Cc}\p{Cf}\p{Z}]/gu, (found) => found.split('').map(escape).join(''));
  fs.writeFileSync(file, forms.map((form) => `${visible(JSON.stringify(form))}\n`).join(''));
}

const folderOf = (position: number) => `form-${String(position).padStart(4, '0')}`;

export function filesOf(forms: Form[], skillsFolder: string) {
  return Object.fromEntries(
    forms.map(({ text, encoding }, position) => [
      `${skillsFolder}/${folderOf(position)}/SKILL.md`,
      Buffer.from(text.replaceAll('NAME', folderOf(position)), encoding),
    ]),
  );
}

export function answersTo(
  forms: Form[],
  skills: { name: string; description: string; file?: string }[],
): Answer[] {
  const byFolder = new Map(skills.map((skill) => [skill.file?.split('/').at(-2) ?? skill.name, skill]));
  return forms.map((_form, position) => {
    const skill = byFolder.get(folderOf(position));
    const general = (text: string) => text.replaceAll(folderOf(position), 'NAME');
    return skill ? [general(skill.name), general(skill.description)] : null;
  });
}
