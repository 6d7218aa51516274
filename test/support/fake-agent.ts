import fs from 'node:fs';
import path from 'node:path';

/**
 * Puts a program into `folder`, for the PATH. It notes how it was started, prints the lines as JSON
 * with PROJECT standing for its working folder, and then waits to be ended, unless it has an exit code.
 */
export function fakeAgent(
  folder: string,
  program: string,
  lines: unknown[],
  exitCode?: number,
  stderr = 'Fake complaint',
) {
  const [script, notes] = ['js', 'json'].map((ending) => path.join(folder, `${program}-fake.${ending}`));
  const source = `
    const fs = require('node:fs');
    const files = fs.readdirSync('.', { recursive: true }).filter((file) => fs.statSync(file).isFile());
    fs.writeFileSync(${JSON.stringify(notes)}, JSON.stringify({
      pid: process.pid,
      cwd: process.cwd(),
      variables: Object.keys(process.env),
      args: process.argv.slice(2),
      input: fs.readFileSync(0, 'utf8'),
      files: Object.fromEntries(files.map((file) => [file.replaceAll('\\\\', '/'), fs.readFileSync(file, 'utf8')])),
    }));
    console.log('A notice that is not JSON');
    console.error(${JSON.stringify(stderr)});
    for (const line of ${JSON.stringify(lines)})
      console.log(JSON.stringify(line).replaceAll('PROJECT', JSON.stringify(process.cwd()).slice(1, -1)));
    ${exitCode === undefined ? 'setTimeout(() => {}, 60_000)' : `process.exitCode = ${exitCode}`};`;
  fs.writeFileSync(script, source);
  fs.writeFileSync(path.join(folder, `${program}.cmd`), `@"${process.execPath}" "${script}" %*\r\n`);
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"\n`;
  fs.writeFileSync(path.join(folder, program), launcher, { mode: 0o755 });
  return { lastRun: () => JSON.parse(fs.readFileSync(notes, 'utf8')) };
}
