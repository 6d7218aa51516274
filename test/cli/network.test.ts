import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { skilldesk } from '../support/cli';
import { listen } from '../support/loopback';
import { folderOf } from '../support/skills';

function portOf(server: http.Server) {
  onTestFinished(() => void server.close().closeAllConnections());
  return listen(server);
}

it('reaches a model through a proxy once its certificate is trusted', async ({ skip }) => {
  const folder = folderOf({
    'skills/poet/SKILL.md': '---\nname: poet\ndescription: Writes poems.\n---\nRhyme.\n',
  });
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem -subj /CN=model.test';
  if (spawnSync('openssl', request.split(' '), { cwd: folder }).status !== 0) skip();
  const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(`${folder}/${name}.pem`));
  const completion = JSON.stringify({ choices: [{ message: { content: '{"skill":"poet"}' } }] });
  const port = await portOf(https.createServer({ key, cert }, (_, response) => response.end(completion)));
  const proxy = http.createServer().on('connect', (_, client) => {
    const server = net.connect(port, '127.0.0.1').on('error', () => client.destroy());
    client.on('error', () => server.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(server).pipe(client);
  });
  const inherited = Object.keys(process.env).filter((name) => /proxy$/i.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, ''])),
    HTTPS_PROXY: `http://127.0.0.1:${await portOf(proxy)}`,
  };
  const route = (more = {}) =>
    skilldesk(folder, ['route', 'A poem', '--base-url', 'https://model.test/v1', '--model', 'm'], {
      ...env,
      ...more,
    });

  expect(await route()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
  });
  expect(await route({ NODE_EXTRA_CA_CERTS: `${folder}/cert.pem` })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('poet'),
  });
});
