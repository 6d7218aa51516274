import fs from 'node:fs';
import path from 'node:path';
import manifest from '../package.json';
import { withHostTables } from './host-tables';
import { rulePages } from './rule-pages';
import { settingsSection } from './settings-section';

const folder = path.join(__dirname, '../docs/rules');
const pages = rulePages();
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder);
for (const [name, text] of Object.entries(pages)) fs.writeFileSync(path.join(folder, name), text);

Object.assign(manifest.contributes.configuration, { properties: settingsSection() });
fs.writeFileSync(path.join(__dirname, '../package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

const hostsPage = path.join(__dirname, '../docs/hosts.md');
fs.writeFileSync(hostsPage, withHostTables(fs.readFileSync(hostsPage, 'utf8')));
