import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import { FACT_KINDS, type FactKind } from '../skill/contents/facts';
import { codeOf } from '../skill/contents/invisible';
import type { Inspection, UnreadFile } from './inspect';

/** An inspection as plain text, the same in the terminal and in the editor. */
export function inspectionText(inspection: Inspection): string {
  const { skills, files, notRead } = inspection;
  const titles: Record<FactKind, string> = {
    runsOnLoad: l10n.t('Runs on load'),
    hooks: l10n.t('Hooks'),
    servers: l10n.t('MCP servers'),
    toolGrants: l10n.t('Tool grants'),
    scripts: l10n.t('Scripts'),
    addresses: l10n.t('Web addresses'),
    hiddenText: l10n.t('Hidden text'),
    secrets: l10n.t('Secrets'),
  };
  const reasons: Record<UnreadFile['reason'], string> = {
    binary: l10n.t('not text'),
    'too-large': l10n.t('too large'),
    unreadable: l10n.t('cannot be opened'),
    link: l10n.t('a link'),
    dependencies: l10n.t('installed packages'),
  };
  return [
    section(
      l10n.t('Skills'),
      skills.map(({ file, name }) => [file, name]),
    ),
    ...FACT_KINDS.map((kind) =>
      section(
        titles[kind],
        inspection[kind].map(({ file, line, text }) => [`${file}:${line}`, text]),
      ),
    ),
    section(
      l10n.t('Not read'),
      notRead.map(({ file, reason }) => [file, reasons[reason]]),
    ),
    l10n.t(
      'Read {0} and ran nothing. The instructions themselves can ask the model for anything, so read them too.',
      plural.files(files),
    ),
  ].join('\n\n');
}

function section(title: string, rows: readonly (readonly [place: string, text: string])[]): string {
  if (rows.length === 0) return l10n.t('{0}: none', title);
  return [
    `${title} (${rows.length})`,
    ...rows.map(([place, text]) => `  ${visible(`${place}  ${text}`)}`),
  ].join('\n');
}

/** On one line, so that a file cannot forge a section, and with nothing invisible. */
function visible(text: string): string {
  return text
    .trim()
    .replace(/\r?\n\s*/g, ' ⏎ ')
    .replace(/[^\P{Cc}\t]|[\p{Cf}\u2028\u2029]/gu, (character) => `<${codeOf(character)}>`);
}
