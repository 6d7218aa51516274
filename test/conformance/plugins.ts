import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { claudeCodeListing, printed } from './observers';
import {
  filesIn,
  LAYOUTS_FILE,
  pluginLines,
  predictedLines,
  readLayouts,
  type Layout,
} from './plugin-layouts';
import { createPlace } from './sandbox';

/** A plugin is loaded from its folder. Of a marketplace, every entry is installed. */
async function observe(layout: Layout) {
  const place = createPlace(filesIn(layout));
  const folder = path.join(place.project, 'plugin');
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
  return { listed: pluginLines(listing), isValid, predicted: predictedLines(folder) };
}

export async function checkPlugins(records?: boolean) {
  const layouts = readLayouts();
  const wrong: Layout[] = [];
  for (const layout of layouts) {
    const { predicted, ...real } = await observe(layout);
    Object.assign(layout, real);
    if (!isDeepStrictEqual(predicted, real.listed)) wrong.push(layout);
  }
  console.log(`     ${layouts.length - wrong.length} of ${layouts.length} layouts agree`);
  if (records)
    fs.writeFileSync(LAYOUTS_FILE, layouts.map((layout) => `${JSON.stringify(layout)}\n`).join(''));
  const news = wrong.filter(({ unmodelled }) => !unmodelled);
  if (news.length > 0)
    throw new Error(news.map(({ name, listed }) => `${name}: real ${listed.join(' ')}`).join('\n'));
}
