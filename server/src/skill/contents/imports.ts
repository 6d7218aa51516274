import { isBuiltin } from 'node:module';
import { derivedFromText } from '../../base/derived';
import type { SourceFile } from '../../base/source';
import type { Mention } from '../skill';
import { PACKAGE_BY_MODULE, STANDARD_MODULES } from './python-modules';

/** A module that does not come with the language. */
export interface Import extends Mention {
  /** The name to install it by. */
  readonly packageName: string;
}

// Only lines without an indent: an import inside `try` or a function is often optional.
const PYTHON = /"""[^]*?"""|'''[^]*?'''|^import ([A-Za-z][\w., ]*)|^from ([A-Za-z]\w*)[\w.]* import\b/gm;
const JAVASCRIPT =
  /^(?:import (?!type )(?:[\w\s{},*$]{1,500}from )?|(?:const|let|var) [\w\s{},:$]{1,500}= require\()['"]((?:@[\w.-]+\/)?\w[\w.-]*)(?=[/'"])/gm;

/** What a script needs before its first line of work. */
export const importsIn = derivedFromText((source: SourceFile): readonly Import[] => {
  const at = ({ 0: line, index }: RegExpExecArray, text: string, packageName = text): Import => {
    const start =
      index + (source.path.endsWith('.py') ? line.indexOf(text, line.indexOf(' ')) : line.lastIndexOf(text));
    return { source, span: { start, end: start + text.length }, text, packageName };
  };
  if (source.path.endsWith('.py')) {
    return [...source.text.matchAll(PYTHON)].flatMap((match) =>
      ((match[1] ?? match[2])?.match(/(?<=^|, *)\w+/g) ?? [])
        .filter((name) => !STANDARD_MODULES.has(name))
        .map((name) => at(match, name, PACKAGE_BY_MODULE.get(name))),
    );
  }
  if (!/\.[cm]?[jt]s$/.test(source.path)) return [];
  return [...source.text.matchAll(JAVASCRIPT)].flatMap((match) => {
    const [, name = ''] = match;
    return isBuiltin(name) || name === 'bun' ? [] : [at(match, name)];
  });
});
