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
  ['Cookie: ***\nAccept: */*', `a="x"; state={"b":1}; id=${KEY}`],
  ['curl -H "Cookie: ***" host', `a=\\"x\\"; id=${KEY}`],
  ["curl host \\\n  -b '***' \\\n  -v", `state={"b":1}; id=${KEY}`],
  ['curl --cookie "***" host', `a[b]=${KEY}`],
  ['{"Cookie": "***", "Accept": "*/*"}', `seen; id=${KEY}`],
  ['cookie:\n***', `id=${KEY}`],
  ['我的cookie是 ***，请登录', `id=${KEY}`],
  ['COOKIE=***', KEY],
  ['password: "***" fails', 'correct horse, battery; staple'],
  ["login --password '***'", 'let me in'],
  ['密码：“***”', 'Zx81kq'],
  ['git clone https://***@host.example/a.git', KEY],
  ['<password>***</password>', 'let me in'],
  ['mysql -u bob -P3306 -p*** shop', 'letmein'],
  ['mysql -uroot -p***', '123456'],
  ["mysql -u bob -p'***' shop", 'letmein'],
  ['Uid=bob;Pwd=***;', 'letmein'],
  ['DB_PASS=***', 'letmein'],
  ['**API key:** ***', KEY],
  ['{\\"api_key\\": \\"***\\"}', KEY],
  ['deploy --token "***"', KEY],
  ['/?token=***&page=2', `${KEY}%2B${KEY}`],
  ['Authorization: ***', KEY],
  ['Authorization: Bearer ***', `12|${KEY}`],
  ['curl host \\\n  -u bob:***', 'letmein'],
  ['postgres://bob%40shop:***@db/a', 'let@me@in'],
  ['curl -s -u bob:*** host', 'letmein'],
  ['redis://:***@db', 'letmein'],
  ['-----BEGIN RSA PRIVATE KEY-----***-----END RSA PRIVATE KEY----- fails', '\nMIIE\nowIB\n'],
])('masks %s', (masked, secret) => {
  expect(maskText(masked.replace('***', () => secret))).toBe(masked);
  expect(maskText(masked)).toBe(masked);
});

it('masks a long token to its end', () => {
  expect(maskText(`token: ${KEY.repeat(500)}`)).toBe('token: ***');
  expect(maskText(`Decode eyJ${KEY}.eyJ${KEY.repeat(100)}.${KEY}`)).toBe('Decode ***');
});

it.each([
  'name = input("Password: ") or password = ""',
  'git checkout -b fix-1234-cookie-banner in PWD=/srv/app1',
  'The cookie is missing, and Cookie: $COOKIE is empty',
  'mysql -P3306 -p shop, then ssh://git@host.example/a',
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
  const labels = [
    'password=',
    'password="',
    'token: 1',
    'Authorization: Basic ',
    'curl -u a:',
    'Cookie: a=',
    '"Cookie: a=',
  ];
  const script = `const { maskText } = require('./server/src/runtime/traces/mask.ts');
    for (const label of ${JSON.stringify(labels)}) console.log(maskText(label + 'a'.repeat(16e6)).slice(0, 40));`;
  const flags = ['--no-regexp-optimization', '--import', 'tsx', '--eval'];
  const { stdout } = await execa(process.execPath, [...flags, script], { lines: true });
  expect(stdout).toEqual(labels.map(() => expect.stringContaining('***')));
});
