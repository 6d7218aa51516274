import type { HostProfile } from '../server/src/hosts/profile';
import { PROFILES } from '../server/src/hosts/profiles';

const GENERATED = /(?<=<!-- prettier-ignore-start -->\n)[^]*?(?=<!-- prettier-ignore-end -->)/g;

const PRECEDENCE: Record<HostProfile['precedence'], string> = {
  user: "The user's wins",
  project: "The project's wins",
  either: 'Either may win',
  both: 'Both stay',
  unknown: 'Not known',
};

/** `docs/hosts.md` with its two marked tables written from the profiles. */
export function withHostTables(page: string): string {
  const hosts = table(
    ['Id', 'Host', 'Checked against', 'How', 'Default target'],
    PROFILES.map(({ id, kind, label, version, isMeasured, isDefaultTarget }) => [
      `\`${id}\``,
      label,
      kind === 'own-agent' ? '' : version,
      kind === 'own-agent' ? 'Assumed' : isMeasured ? 'The real program' : 'What is published',
      isDefaultTarget ? 'Yes' : '',
    ]),
  );
  const folders = table(
    ['Host', 'In a project', 'In the home folder', 'Depth', 'Of two with one name'],
    PROFILES.flatMap(({ label, search, precedence }) => {
      if (!search) return [];
      const { projectFolders, userFolders, minDepth: min, maxDepth: max } = search;
      const [project, home] = [codeList(projectFolders), codeList(userFolders)];
      const depth = min === max ? `${min}` : max === Infinity ? `${min} or more` : `${min} to ${max}`;
      return [[label, project, home === project ? 'The same' : home, depth, PRECEDENCE[precedence]]];
    }),
  );
  const note = '<!-- Written by `npm run docs` from server/src/hosts/profiles. -->';
  const tables = [hosts, folders];
  return page.replace(GENERATED, () => `${note}\n\n${tables.shift()}\n\n`);
}

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function codeList(items: readonly string[]): string {
  return items.map((item) => `\`${item}\``).join(', ');
}
