import path from 'node:path';
import { catalog } from '../../server/src/api/catalog';
import { openProject } from '../../server/src/api/project';
import { readJsonLines } from '../support/files';
import type { Files } from './sandbox';

export const LAYOUT_FILES = {
  'claude-code': path.join(__dirname, 'plugins.jsonl'),
  codex: path.join(__dirname, 'codex-plugins.jsonl'),
  'gemini-cli': path.join(__dirname, 'gemini-extensions.jsonl'),
};

export type PluginHost = keyof typeof LAYOUT_FILES;

export function isPluginHost(host: string): host is PluginHost {
  return host in LAYOUT_FILES;
}

/** A folder named `plugin`, and what the real host made of it. */
export interface Layout {
  name: string;
  /** Ordinary skills by their folders, and ordinary commands by their files. */
  plain: string[];
  files: Files;
  /** A line for each skill and command that it took from the plugin. */
  listed: string[];
  /** Whether `claude plugin validate` passed. */
  isValid?: boolean;
  /** Set where Skilldesk is known to list something else. */
  unmodelled?: boolean;
}

export function readLayouts(host: PluginHost): Layout[] {
  return readJsonLines(LAYOUT_FILES[host]);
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

/** The lines of `skilldesk catalog` that come from plugins. */
export function predictedLines(folder: string, host: PluginHost) {
  const { listing, skills } = catalog(openProject([], { cwd: folder }), host, Infinity);
  if (host === 'claude-code') return pluginLines(listing);
  const shipped = skills.filter(({ plugin }) => plugin);
  return linesOf(shipped.map(({ listedAs, description }) => ({ name: listedAs, description })));
}

export function linesOf(skills: { name: string; description: string }[]) {
  return skills.map(({ name, description }) => `- ${name}: ${description}`).sort();
}

/** In Claude Code, these alone have a prefix. */
export function pluginLines(listing: string) {
  return listing
    .split('\n')
    .filter((line) => /^- [^\s:]+:\S/.test(line))
    .sort();
}
