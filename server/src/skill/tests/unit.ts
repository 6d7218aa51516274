import type { Skill } from '../skill';
import { nameOf } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { UnitCase } from './case';
import { describeNoCases, TestFileBuilder, unreadableFile, type TestFile } from './file';

// Listing must not run anything, so names are taken from the text. The test runner may find others.

const PYTEST_FILE = /^(test_.*|.*_test)\.py$/;
const NODE_FILE = /^(test-.*|.*[._-]test|test)\.[cm]?js$/;
const PYTHON_DEFINITION =
  /^([ \t]*)(?:async )?(def|class) +([\p{L}\p{N}_]+)(\([^\n)]*)?|"""[^]*?"""|'''[^]*?'''/gmu;
const NODE_TEST =
  /^[ \t]*(?:test|it)(?:\.(?:skip|todo|only))?\(\s*(['"`])((?:\\.|(?!\1)[^\\\n])*)\1\s*[,)]/gm;

interface Definition {
  readonly name: string;
  readonly offset: number;
}

export function isUnitTestName(name: string): boolean {
  return PYTEST_FILE.test(name) || NODE_FILE.test(name);
}

/** Among a skill's scripts, `test_connection.py` may be a tool for users. A test checks something, or uses a runner. */
export function isUnitTestAmongScripts({ text }: SourceFile): boolean {
  const isTool = /\bargparse\b|\bsys\.argv\b|\b__main__\b/.test(text);
  return (
    /\b(import|from) (pytest|unittest)\b|node:test/.test(text) || (!isTool && /^\s*assert\b/m.test(text))
  );
}

/** Undefined for a script that only looks like a test, or that needs another runner. */
export function readUnitFile(skill: Skill, source: SourceFile): TestFile | undefined {
  const runner: UnitCase['runner'] = source.path.endsWith('.py') ? 'pytest' : 'node';
  const tests = runner === 'pytest' ? pythonTestsIn(source.text) : nodeTestsIn(source.text);
  if (runner === 'pytest' ? tests.length === 0 : !/['"]node:test['"]/.test(source.text)) {
    const isIllegible = source.fault && (source.text === '' || source.text.includes('\0'));
    if (isIllegible) return unreadableFile(skill, source);
    // Without a call or a definition it is no script or helper either.
    return source.text.includes('(') ? undefined : unreadableFile(skill, source, describeNoCases());
  }
  const file = new TestFileBuilder(skill, source);
  for (const { name, offset } of tests)
    file.add({ start: offset, end: offset }, { kind: 'unit', runner, name });
  if (tests.length === 0)
    file.add({ start: 0, end: 0 }, { kind: 'unit', runner, name: nameOf(source.path), isWholeFile: true });
  return file.build();
}

function pythonTestsIn(text: string): Definition[] {
  const tests: Definition[] = [];
  let scopes: { indent: number; name: string; isCollected: boolean }[] = [];
  for (const { 1: spaces = '', 2: keyword, 3: name, 4: bases = '', index } of text.matchAll(
    PYTHON_DEFINITION,
  )) {
    if (!name) continue;
    scopes = scopes.filter((scope) => scope.indent < spaces.length);
    if (keyword === 'def' && name.startsWith('test') && scopes.every((scope) => scope.isCollected))
      tests.push({ name: [...scopes.map((scope) => scope.name), name].join('::'), offset: index });
    const isCollected = keyword === 'class' && (name.startsWith('Test') || bases.includes('TestCase'));
    scopes.push({ indent: spaces.length, name, isCollected });
  }
  return tests;
}

function nodeTestsIn(text: string): Definition[] {
  return [...text.matchAll(NODE_TEST)].flatMap(({ 1: quote, 2: written = '', index }) =>
    quote === '`' && written.includes('${') ? [] : [{ name: written.replace(/\\(.)/g, '$1'), offset: index }],
  );
}
