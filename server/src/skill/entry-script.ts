import { readWithin } from '../base/confined';
import { childPath } from '../base/paths';
import type { Workspace } from '../base/workspace';
import type { Skill } from './skill';

export const SCRIPT_ENDINGS = ['.py', '.js', '.sh'];
export const ENTRY_SCRIPTS = SCRIPT_ENDINGS.map((ending) => `main${ending}`);
/** Holds a class with `call(params, context)`. */
export const CLASS_SCRIPT = 'src/main.py';

const CALL_METHOD = /^[ \t]+(async +)?def +call *\(/m;

/** Where a file of that name could be any helper, it takes a contract or a `call` method to make it the entry. */
export function nestedEntryScript(
  workspace: Workspace,
  { folder, boundary, entries, parameters }: Skill,
): string | undefined {
  const inScripts =
    parameters &&
    ENTRY_SCRIPTS.map((name) => `${folder}/scripts/${name}`).find((path) => workspace.kindOf(path));
  if (inScripts || !entries.some(({ name }) => name === 'src')) return inScripts;
  const source = readWithin(workspace, boundary, folder, childPath(folder, CLASS_SCRIPT));
  return source && (parameters || CALL_METHOD.test(source.text)) ? source.path : undefined;
}
