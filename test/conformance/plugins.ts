import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { claudeCodeListing, OBSERVERS, printed } from './observers';
import {
  filesIn,
  LAYOUT_FILES,
  linesOf,
  pluginLines,
  predictedLines,
  readLayouts,
  type Layout,
  type PluginHost,
} from './plugin-layouts';
import { createPlace, type Place } from './sandbox';

/** A plugin is loaded from its folder. Of a marketplace, every entry is installed. */
async function askClaudeCode(place: Place, folder: string, layout: Layout) {
  const run = (...args: string[]) =>
    printed(place, ['claude', 'plugin', ...args], { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' });
  const isValid = JSON.parse(run('validate', '--json', folder)).success;
  const marketplace = layout.files['.claude-plugin/marketplace.json'];
  if (marketplace) {
    const { name, plugins } = JSON.parse(String(marketplace));
    run('marketplace', 'add', folder);
    for (const plugin of plugins) run('install', `${plugin.name}@${name}`);
  }
  const listing = await claudeCodeListing(place, undefined, marketplace ? [] : ['--plugin-dir', folder]);
  return { listed: pluginLines(listing), isValid };
}

async function askCodex(place: Place) {
  const plugins = [{ name: 'bakery', source: { source: 'local', path: './plugin' } }];
  const marketplace = path.join(place.project, '.agents/plugins/marketplace.json');
  fs.mkdirSync(path.dirname(marketplace), { recursive: true });
  fs.writeFileSync(marketplace, JSON.stringify({ name: 'town', plugins }));
  printed(place, ['codex', 'plugin', 'marketplace', 'add', place.project]);
  printed(place, ['codex', 'plugin', 'add', 'bakery@town']);
  return { listed: linesOf((await OBSERVERS.codex(place)).filter(({ name }) => name.includes(':'))) };
}

async function askGemini(place: Place, folder: string) {
  const installed = path.join(place.home, '.gemini/extensions/plugin');
  fs.cpSync(folder, installed, { recursive: true });
  const skills = await OBSERVERS['gemini-cli'](place);
  return { listed: linesOf(skills.filter(({ file }) => file?.startsWith(installed))) };
}

const ASK = { 'claude-code': askClaudeCode, codex: askCodex, 'gemini-cli': askGemini };

export async function checkPlugins(host: PluginHost, records?: boolean) {
  const layouts = readLayouts(host);
  const wrong: Layout[] = [];
  for (const layout of layouts) {
    const place = createPlace(filesIn(layout));
    const folder = path.join(place.project, 'plugin');
    const predicted = predictedLines(folder, host);
    const real = await ASK[host](place, folder, layout);
    Object.assign(layout, real);
    if (!isDeepStrictEqual(predicted, real.listed)) wrong.push(layout);
  }
  console.log(`     ${layouts.length - wrong.length} of ${layouts.length} layouts agree`);
  if (records)
    fs.writeFileSync(LAYOUT_FILES[host], layouts.map((layout) => `${JSON.stringify(layout)}\n`).join(''));
  const news = wrong.filter(({ unmodelled }) => !unmodelled);
  if (news.length > 0)
    throw new Error(news.map(({ name, listed }) => `${name}: real ${listed.join(' ')}`).join('\n'));
}
