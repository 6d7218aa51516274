import type { Span } from './source';

const SECRET = new RegExp(
  [
    String.raw`\b(?:sk|rk)[-_][\w-]{20,200}`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|hf_|npm_)[\w-]{20,200}`,
    String.raw`\b(?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,40}`,
    String.raw`\beyJ[\w-]{10,500}\.[\w-]{10,2000}\.[\w-]{10,1000}`,
    String.raw`(?<=(?:[Kk]ey|KEY|[Tt]oken|TOKEN|[Ss]ecret|SECRET|[Pp]assword|PASSWORD|密钥|密码|令牌) ?[:=：] ?["']?|Bearer )[\w+/!@#%-]{12,200}`,
    String.raw`(?<=://[\w.-]{1,40}:)[^\s/@]{6,100}(?=@)`,
  ].join('|'),
  'g',
);
const PLACEHOLDER = /your|example|xxxx|\.\.\.|[<{$]/i;

/** Where a text holds what looks like a key, a token or a password. */
export function likelySecretsIn(text: string): Span[] {
  if (!/\d/.test(text)) return [];
  return [...text.matchAll(SECRET)]
    .filter(([secret]) => looksRandom(secret))
    .map(({ 0: secret, index }) => ({ start: index, end: index + secret.length }));
}

/** Names such as `sk-learn-pipeline-builder` have no long run of mixed letters and digits. */
function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z0-9!@#%+]{6,}/g) ?? [];
  return !PLACEHOLDER.test(text) && runs.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}
