import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of the packages that these files belong to, which have to travel with a bundle of them. */
export function noticesFor(files) {
  const packageFolder = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
  const folders = new Set(files.flatMap((file) => packageFolder.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (file) => readFileSync(join(folder, file), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`== ${name} ${version} (${license}) ==`, ...texts.map(read)].join('\n\n');
  });
  return notices.join('\n\n');
}
