import { derived, derivedFromText } from '../../base/derived';
import { applyEdits, type SourceFile, type Span } from '../../base/source';

export interface Secret {
  readonly span: Span;
  /** Such as `github` or `privatekey`. */
  readonly kind: string;
}

type Preset = typeof import('@secretlint/secretlint-rule-preset-recommend');
type Scanner = Preset['rules'][number];

/** One reads files from disk, and the other only obeys secretlint's own comments. */
const UNUSED_SCANNERS = /(gcp|filter-comments)$/;
const MIN_RUN = 16;
const IS_ALPHANUMERIC = new Uint8Array(0x10000).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);
const PRIVATE_KEY = 'PRIVATE KEY';
/** How far a token may reach either way from its longest run. */
const REACH = 300;
const PLACEHOLDER = /your|example|sample|dummy|fake|placeholder|redacted|\bx{3,}\b|(.)\1{7}|\.\.\.|[<{$]/i;

/** Model providers and clouds whose keys secretlint does not know. */
const OTHER_KEYS =
  /(?<![\w-])(?:sk-(?:[a-z\d]{2,7}-){0,2}[A-Za-z\d][\w-]{31,200}|AIza[\w-]{35}|(?:LTAI|AKID)[A-Za-z\d]{16,32})(?![\w-])/g;

/** Keys, tokens and passwords, in the order of the file. */
export const secretsIn = derivedFromText(({ text }: SourceFile): readonly Secret[] => {
  const found = suspectsIn(text).flatMap(({ start, end }) =>
    scan(text.slice(start, end)).map(({ kind, span }) => ({
      kind,
      span: { start: start + span.start, end: start + span.end },
    })),
  );
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.span.start - b.span.start)) {
    if (secret.span.start >= (secrets.at(-1)?.span.end ?? 0)) secrets.push(secret);
  }
  return secrets;
});

/** The text with each secret blanked out, at the same length. */
export function maskedText(source: SourceFile): string {
  const edits = secretsIn(source).map(({ span }) => ({ span, text: '•'.repeat(span.end - span.start) }));
  return applyEdits(source.text, edits);
}

/** The few places worth the library's time: those around a long run of letters and digits that is no word. */
function suspectsIn(text: string): Span[] {
  if (text.includes(PRIVATE_KEY)) return [{ start: 0, end: text.length }];
  const spans: { start: number; end: number }[] = [];
  for (const { run, index } of longRunsIn(text)) {
    if (run.length > REACH || isMadeOfWords(run) || isDigest(run, text[index - 1])) continue;
    const [start, end] = [Math.max(0, index - REACH), index + run.length + REACH];
    const last = spans.at(-1);
    if (last && start <= last.end) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

/** Skips ahead by the shortest run, and so crosses a text several times faster than a pattern does. */
function longRunsIn(text: string): { run: string; index: number }[] {
  const runs: { run: string; index: number }[] = [];
  for (let end = MIN_RUN; end <= text.length;) {
    let index = end;
    while (end - index < MIN_RUN && IS_ALPHANUMERIC[text.charCodeAt(index - 1)]) index--;
    if (end - index === MIN_RUN) {
      while (end < text.length && IS_ALPHANUMERIC[text.charCodeAt(end)]) end++;
      runs.push({ run: text.slice(index, end), index });
      index = end + 1;
    }
    end = index + MIN_RUN;
  }
  return runs;
}

/** Such as `configureHTTPClient`. */
function isMadeOfWords(run: string): boolean {
  if (run.length < 30 && !/\d|[A-Z]{3}/.test(run)) return true;
  return /[A-Z]/.test(run) && !/\d\D+\d/.test(run) && run.replace(/[A-Z]?[a-z]{3,}/g, '').length < 7;
}

/** A commit or a checksum. A key in hexadecimal has a prefix, or is the password in an address. */
function isDigest(run: string, before = ''): boolean {
  return /^[\da-f]+$/.test(run) && !/[-_:=]/.test(before);
}

/** Drives the scanners directly, because secretlint's own runner is asynchronous and rules cannot wait. */
function scan(content: string): Secret[] {
  const secrets: Secret[] = [];
  for (const scanner of scanners()) {
    const kind = scanner.meta.id.replace(/.*-rule-/, '');
    const context = {
      createTranslator: () => () => '',
      report: ({ range: [start, end] }: { range: [number, number] }) =>
        void secrets.push({ kind, span: { start, end } }),
    };
    void scanner.create(context as never, {}).file?.({ content, filePath: '', ext: '' } as never);
  }
  for (const { 0: key, index } of content.matchAll(OTHER_KEYS))
    if (isRandom(key)) secrets.push({ kind: 'api-key', span: { start: index, end: index + key.length } });
  // The range of an AWS key stops short of its end, where the manuals' keys say EXAMPLE.
  const isSample = ({ end }: Span): boolean => /^[\w/+]*EXAMPLE/.test(content.slice(end, end + 60));
  return secrets.filter(
    ({ kind, span }) =>
      kind === 'privatekey' || (isReal(content.slice(span.start, span.end)) && !isSample(span)),
  );
}

/** Manuals are full of addresses such as `postgres://app:secret@db`, so there the password itself must look real. */
function isReal(text: string): boolean {
  const password = /:\/\/[^:/]*:([^@]*)@/.exec(text)?.[1];
  return !PLACEHOLDER.test(password ?? text) && (password === undefined || isRandom(password));
}

function isRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z\d]{16,}/g) ?? [];
  return runs.some((run) => /\d[a-z]+\d/i.test(run)) && !/123456|abcdef|a1b2c3d4/i.test(text);
}

const scanners = derived((): Scanner[] =>
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  (require('@secretlint/secretlint-rule-preset-recommend') as Preset).rules.filter(
    ({ meta }) => !UNUSED_SCANNERS.test(meta.id),
  ),
);
