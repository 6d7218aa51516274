import { execa } from 'execa';
import { expect, it } from 'vitest';
import { maskText } from '../../../server/src/runtime/traces/mask';

const KEY = '9f8e7d6c5b4a39281706f5e4';

it.each([
  ['my password is *** for now', 'hunter2!'],
  ['密码是***，请登录', 'Zx81kq'],
  ['mysql --password=*** shop', 'letmein'],
  ['{"password": "***"}', 'letmein'],
  ['DB_PASSWORD=***', 'abc123def456$and.more'],
  ['{"api_key": "***"}', KEY],
  ['my API key is ***', KEY],
  ['deploy --token ***', KEY],
  ['Authorization: Bearer ***', `ya29.${KEY}`],
  ['Authorization: Basic ***', 'Ym9iOmxldG1laW4='],
  ['curl -H "Cookie: ***" host', `id=${KEY}; theme=dark`],
  ['curl -s -u bob:*** host', 'letmein'],
  ['redis://:***@db', 'letmein'],
  ['-----BEGIN RSA PRIVATE KEY-----***-----END RSA PRIVATE KEY----- fails', '\nMIIE\nowIB\n'],
])('masks %s', (masked, secret) => {
  expect(maskText(masked.replace('***', () => secret))).toBe(masked);
  expect(maskText(masked)).toBe(masked);
});

it.each([
  'The password is wrong after 3 tries',
  'Set max_token: 100000 and PASSWORD=$DB_PASSWORD',
  'The token is expired since 2026',
  'docker run -u 1000:1000 image, then open http://localhost:8080/a@b',
  '密码是什么格式？至少8位吗',
])('leaves %s', (text) => {
  expect(maskText(text)).toBe(text);
});

// V8 stops optimising patterns once a process has compiled many, and plain ones take more stack.
it('survives megabytes after a label', async () => {
  const labels = ['password=', 'token: 1', 'Authorization: Basic ', 'curl -u a:', 'Cookie: a='];
  const script = `const { maskText } = require('./server/src/runtime/traces/mask.ts');
    for (const label of ${JSON.stringify(labels)}) console.log(maskText(label + 'a'.repeat(16e6)).slice(0, 40));`;
  const flags = ['--no-regexp-optimization', '--import', 'tsx', '--eval'];
  const { stdout } = await execa(process.execPath, [...flags, script], { lines: true });
  expect(stdout).toEqual(labels.map(() => expect.stringContaining('***')));
});
