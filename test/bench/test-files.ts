// Usage: npm run bench -- test-files FOLDER [--files]. Counts the cases found in each repository in FOLDER.
import fs from 'node:fs';
import { disk } from '../../server/src/base/disk';
import { groupBy } from '../../server/src/base/group-by';
import { relativePath, toCorePath } from '../../server/src/base/paths';
import { Registry } from '../../server/src/project/registry';
import { casesOf } from '../../server/src/project/tests/find';

export function run(folder: string, flags: string[]): void {
  for (const name of fs.readdirSync(folder)) {
    const path = toCorePath(fs.realpathSync(`${folder}/${name}`));
    const registry = Registry.load(disk, [{ path, boundary: path, scope: 'project' }]);
    const start = process.cpuUsage();
    const cases = registry.skills.flatMap((skill) => casesOf(registry, skill));
    const { user, system } = process.cpuUsage(start);
    const counts = (some: typeof cases): string =>
      [...groupBy(some, (one) => (one.kind === 'routing' ? `expect ${one.expect.kind}` : one.kind))]
        .map(([kind, { length }]) => `${length} ${kind}`)
        .join(', ');
    console.log(
      `${name}: ${registry.skills.length} skills, ${Math.round((user + system) / 1000)} ms: ${counts(cases)}`,
    );
    if (flags.includes('--files'))
      for (const [file, some] of groupBy(cases, ({ file }) => file))
        console.log(`  ${relativePath(path, file)}: ${counts(some)}`);
    for (const one of cases)
      if (one.kind === 'broken')
        console.log(`  ! ${relativePath(path, one.file)}:${one.line} ${one.message}`);
  }
}
