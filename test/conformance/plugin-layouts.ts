import fs from 'node:fs';
import path from 'node:path';
import { catalog } from '../../server/src/api/catalog';
import { openProject } from '../../server/src/api/project';
import type { Files } from './sandbox';

export const LAYOUTS_FILE = path.join(__dirname, 'plugins.jsonl');

/** A folder named `plugin`, and what the real Claude Code made of it. */
export interface Layout {
  name: string;
  /** Ordinary skills by their folders, and ordinary commands by their files. */
  plain: string[];
  files: Files;
  /** The lines that its model received, less those of built-in skills. */
  listed: string[];
  /** Whether `claude plugin validate` passed. */
  isValid: boolean;
  /** Set where Skilldesk is known to list something else. */
  unmodelled?: boolean;
}

export function readLayouts(): Layout[] {
  return fs
    .readFileSync(LAYOUTS_FILE, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function filesIn({ plain, files }: Layout): Files {
  const ordinary = plain.map((place) =>
    /\.md$/i.test(place)
      ? [place, `---\ndescription: Command kept in ${place}.\n---\nFollow the steps.\n`]
      : [
          `${place}/SKILL.md`,
          `---\nname: ${path.basename(place)}\ndescription: Skill kept in ${place}.\n---\nFollow the steps.\n`,
        ],
  );
  return Object.fromEntries(
    [...ordinary, ...Object.entries(files)].map(([file, text]) => [`plugin/${file}`, text]),
  );
}

/** The lines of `skilldesk catalog` that come from plugins, which alone have a prefix. */
export function predictedLines(folder: string) {
  const { listing } = catalog(openProject([], { cwd: folder }), 'claude-code', Infinity);
  return pluginLines(listing);
}

export function pluginLines(listing: string) {
  return listing
    .split('\n')
    .filter((line) => /^- [^\s:]+:\S/.test(line))
    .sort();
}
