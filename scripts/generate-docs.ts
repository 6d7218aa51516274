import fs from 'node:fs';
import path from 'node:path';
import { rulePages } from './rule-pages';

const folder = path.join(__dirname, '../docs/rules');
const pages = rulePages();
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder);
for (const [name, text] of Object.entries(pages)) fs.writeFileSync(path.join(folder, name), text);
