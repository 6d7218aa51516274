import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';

const root = path.join(__dirname, '../..');
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const placeholdersOf = (text) => [...new Set(text.match(/\{\d+\}|command:[\w.]+/g))].sort();

/** The first argument of every `l10n.t` call. One that is not plain text can have no translation. */
function messagesIn(file) {
  const messages = [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && /(^|\.)l10n\.t$|^t$/.test(node.expression.getText())) {
      const [message] = node.arguments;
      messages.push(ts.isStringLiteralLike(message) ? message.text : `${file}: ${message.getText()}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest, true));
  return messages;
}

const sourceMessages = ['client/src', 'server/src'].flatMap((folder) =>
  fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => messagesIn(path.join(folder, file))),
);
const manifestTexts = JSON.parse(read('package.nls.json'));

describe.each([
  ['l10n/bundle.l10n.zh-cn.json', Object.fromEntries(sourceMessages.map((message) => [message, message]))],
  ['package.nls.zh-cn.json', manifestTexts],
])('%s', (file, english) => {
  const chinese = JSON.parse(read(file));

  test('translates every text, and no other', () => {
    expect(Object.keys(english).filter((key) => !chinese[key])).toEqual([]);
    expect(Object.keys(chinese).filter((key) => !english[key])).toEqual([]);
  });

  test('keeps every placeholder and command link', () => {
    const differs = (key) =>
      String(placeholdersOf(chinese[key] ?? '')) !== String(placeholdersOf(english[key]));
    expect(Object.keys(english).filter(differs)).toEqual([]);
  });
});

test('the manifest uses exactly the texts that are defined for it', () => {
  const used = [...read('package.json').matchAll(/"%([\w.-]+)%"/g)].map(([, key]) => key);
  expect(new Set(used)).toEqual(new Set(Object.keys(manifestTexts)));
});
